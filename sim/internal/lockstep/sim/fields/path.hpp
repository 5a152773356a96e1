#pragma once

/// Field paths: how every tool names a place in a state, and how it finds that place again.
///
///     state.runners[2].speed     a field by name, an item by position
///     entities[12].Health        an entity by `Entity::index`
///     state.scores["red"]        a map's value by its key, as `key_text` writes it; the quotes are optional
///     random.draws."ai.roam"     a name that holds punctuation, in quotes
///     state.runners[*].speed     every item, every entity, or every value of a map
///     state.scores[].key         every item as it is stored, which for a map is a `key` and a `value`
///     entities.Health.points     an element of every entity that has it
///
/// The last two are how reports name a field of a schema. An optional takes no step of its own, though `[]`
/// may stand for one. A backslash escapes `"` and itself, and `\n`, `\x1b` and `\u2028` are read too, so a
/// path that was made safe for a terminal still leads to the same place.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// Each of these makes the path `owner` one step longer. The top of a state has the empty path.
std::string member_path(std::string_view owner, std::string_view name);
std::string item_path(std::string_view owner, std::size_t index);
std::string entry_path(std::string_view owner, const Value& key);
/// For a member of a `Type`, where the items of a container are members with no name.
std::string schema_path(std::string_view owner, std::string_view member);

/// Visits, in stored order, each part of `value` that has no parts, until `visit` returns false. The entities
/// of a world count as one such part. Returns whether it got to the end.
bool for_each_leaf(const Value& value, const std::string& path,
                   const std::function<bool(const std::string& path, const Value& leaf)>& visit);

/// Where a path led. There is no value if an item, an element or an alternative is not there.
struct PathMatch {
    /// With an index or a key in place of each wildcard. It ends at the step that found nothing.
    std::string path;
    std::optional<Value> value;
    /// If a map lacked the key that the path names: that key, and those that it has, all without quotes.
    std::string missing_key;
    std::vector<std::string> keys;
};

/// A type, and the position of one of its members.
using MemberId = std::pair<TypeId, std::size_t>;

/// A path that has been parsed.
class FieldPath {
public:
    struct Step {
        enum class Sort { name, key, every_value, every_stored_item };

        Sort sort = Sort::name;
        /// A name, or what stands between the brackets.
        std::string text;
        /// If the key is a number that could be a position.
        std::optional<std::uint32_t> index;
    };

    /// Throws `Error` for bad syntax.
    explicit FieldPath(std::string_view text);
    /// Nothing for bad syntax.
    static std::optional<FieldPath> parse(std::string_view text);

    /// One match, or one for each thing that a wildcard stands for, or that shares a key in a multimap.
    std::vector<PathMatch> follow(const Value& top) const;
    /// The same, from the elements of an entity.
    std::vector<PathMatch> follow(const std::vector<Field>& top) const;

    /// The type at its end. `top` is the type of a state, or that of its entities to start inside one. Throws
    /// `Error`, with a suggestion, if no state of this schema has the path. It is null below a container
    /// whose items the schema does not tell.
    const Type* type_in(const Schema& schema, TypeId top) const;
    /// The members that its last step names, if any. The items of one list may have several types.
    std::vector<MemberId> members_in(const Schema& schema) const;

    const std::vector<Step>& steps() const { return steps_; }
    /// The path that goes on from where the first `count` steps lead.
    FieldPath after(std::size_t count) const {
        return FieldPath(
            std::vector<Step>(steps_.begin() + static_cast<std::ptrdiff_t>(count), steps_.end()));
    }

    /// Whether it names an entry of a map by anything but a number.
    bool has_word_key() const;

private:
    explicit FieldPath(std::vector<Step> steps) : steps_(std::move(steps)) {}

    std::vector<Step> steps_;
};

std::vector<std::string> member_names(const Type& type);

/// The type inside any optionals.
const Type& held_type(const Schema& schema, const Type& type);

}  // namespace lockstep
