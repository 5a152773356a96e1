#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep::cases {

/// Where a path led. There is no value if an item, an element or an alternative is not there.
struct Reached {
    /// With an index in place of each `*`.
    std::string path;
    std::optional<Value> value;
    /// If a map lacked the key that the path names: that key, and those that it has.
    std::string missing_key;
    std::vector<std::string> keys;
};

/// A path such as `state.runners[*].speed`. It sees through optionals, as a dump does, and indexes a map by
/// its keys, as a diff does.
class FieldPath {
public:
    /// Throws `Error` for bad syntax.
    explicit FieldPath(std::string_view text);

    /// The type at its end, starting among the members of `top`. Throws `Error`, with a suggestion, if no
    /// state of this schema has the path. It is null below a container whose items the schema does not tell.
    const Type* type_in(const Schema& schema, const Type& top) const;

    /// One result, or one for each item that a `*` stands for.
    std::vector<Reached> follow(const std::vector<Field>& top) const;

    /// Whether it names an entry of a map by a word.
    bool has_word_key() const;

private:
    /// A name, or else what stands in brackets.
    struct Step {
        std::string name;
        /// `*`, an index or the key of a map.
        std::string item;
        /// If the item is a number.
        std::optional<std::uint32_t> index;
    };

    const Type* type_from(const Schema& schema, const Type& type, std::size_t step, bool in_entity) const;
    void follow_name(const std::vector<Field>& fields, std::size_t step, const std::string& path,
                     std::vector<Reached>& out) const;
    void follow_value(const Value& value, std::size_t step, const std::string& path,
                      std::vector<Reached>& out) const;
    void follow_key(const std::vector<Value>& entries, std::size_t step, const std::string& path,
                    std::vector<Reached>& out) const;
    std::string text_before(std::size_t step) const;

    std::vector<Step> steps_;
};

std::vector<std::string> member_names(const Type& type);

/// The type inside any optionals.
const Type& held_type(const Schema& schema, const Type& type);

}  // namespace lockstep::cases
