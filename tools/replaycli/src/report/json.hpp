#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::cli {

/// A JSON value for a report. Objects keep their keys in the order in which they were set.
class Json {
public:
    /// Null.
    Json();
    Json(bool value);
    Json(std::uint64_t value);
    Json(std::int64_t value);
    Json(std::uint32_t value) : Json(std::uint64_t{value}) {}
    Json(std::int32_t value) : Json(std::int64_t{value}) {}
    Json(const std::string& value);
    Json(const char* value) : Json(std::string(value)) {}

    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

    template <class T>
    Json(const std::vector<T>& values) : Json(array()) {
        for (const T& value : values) push(Json(value));
    }

    Json(Json&& other) noexcept;
    Json& operator=(Json&& other) noexcept;
    ~Json();

    static Json array();
    static Json object();

    /// Appends to an array.
    void push(const Json& value);
    /// Sets a key of an object.
    Json& set(const std::string& key, const Json& value);

    /// One line of valid UTF-8 that is safe on a terminal. Bytes that are not UTF-8 become U+FFFD.
    std::string text() const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

/// Null for an empty text.
inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace lockstep::cli
