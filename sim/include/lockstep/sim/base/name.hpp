#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// Four bytes that stand for a piece of text in the state: its 32-bit FNV-1a digest, or 0 for no text.
class Name {
public:
    constexpr Name() = default;
    constexpr explicit Name(std::string_view text) : id_(digest(text)) {}
    template <std::size_t Size>
    consteval Name(const char (&literal)[Size]) : Name(std::string_view(literal)) {}

    static constexpr Name from_id(std::uint32_t id) {
        Name name;
        name.id_ = id;
        return name;
    }

    constexpr std::uint32_t id() const { return id_; }
    constexpr explicit operator bool() const { return id_ != 0; }
    friend constexpr auto operator<=>(const Name&, const Name&) = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("id", id_);
    }

private:
    static constexpr std::uint32_t digest(std::string_view text) {
        if (text.empty()) return 0;
        std::uint32_t id = 2166136261U;
        for (const char letter : text) id = (id ^ static_cast<std::uint8_t>(letter)) * 16777619U;
        return id;
    }

    std::uint32_t id_ = 0;
};

/// A `Name` together with its text, for parameters. It does not own the text.
struct Label {
    std::string_view text;
    Name name;

    constexpr Label(std::string_view view) : text(view), name(view) {}
    /// For a name that is already known. Its text may be empty, if that is not.
    constexpr Label(std::string_view view, Name known) : text(view), name(known) {}
    Label(const std::string& string) : Label(std::string_view(string)) {}
    template <std::size_t Size>
    consteval Label(const char (&literal)[Size]) : Label(std::string_view(literal)) {}
};

/// Finds the text behind names.
class NameTable {
public:
    /// Remembers the text. Throws `Error` if another text has the same digest.
    Name add(Label label);

    /// The text of `name`, or an empty view if it was never added.
    std::string_view text(Name name) const;

    const std::map<Name, std::string>& entries() const { return texts_; }
    friend bool operator==(const NameTable&, const NameTable&) = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("texts", texts_);
    }

private:
    std::map<Name, std::string> texts_;
};

}  // namespace lockstep
