#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/path.hpp>

namespace lockstep {
namespace {

/// For each type, a hash that does not depend on how the schema numbers its types.
std::vector<Hash> shapes_of(const Schema& schema) {
    std::vector<Hash> shapes;
    for (Type type : schema.types) {
        std::vector<Hash> parts;
        parts.reserve(type.members.size());
        for (Member& member : type.members) parts.push_back(shapes.at(std::exchange(member.type, 0)));
        shapes.push_back(hash_of(std::pair(std::move(type), std::move(parts))));
    }
    return shapes;
}

class SchemaComparer {
public:
    SchemaComparer(const Schema& before, const Schema& after) : before_(before), after_(after) {}

    std::vector<std::string> run() && {
        compare(before_.root(), after_.root(), "");
        changes_.resize(std::min<std::size_t>(changes_.size(), 100));
        return std::move(changes_);
    }

private:
    void compare(TypeId old_id, TypeId new_id, const std::string& path) {
        const Type& was = before_.types[old_id];
        const Type& is = after_.types[new_id];
        if (was.kind != is.kind) {
            changes_.push_back(
                fmt::format("{} was {} and is {}", path, to_string(was.kind), to_string(is.kind)));
            return;
        }
        if (was.kind == Kind::record && was.count != is.count) {
            changes_.emplace_back(is.count != 0 ? "the game's own save states are new"
                                                : "the game's own save states are gone");
        } else if (was.count != is.count) {
            changes_.push_back(fmt::format("{} had {} items and has {}", path, was.count, is.count));
        }
        if (was.enumerators != is.enumerators) changes_.push_back(path + " has other enumerators");
        // A type with members is reported where it first appears.
        if (!seen_.emplace(old_id, new_id).second) return;
        const bool has_items = is_container(was.kind);
        has_items ? compare_items(was, is, path) : compare_members(was, is, path);
    }

    /// Items that are not all alike have a type each, and a walk's empty list has none. Which of them are
    /// there is a matter of the state. So a type has changed only if each side has one, in the same place,
    /// that the other has nowhere.
    void compare_items(const Type& was, const Type& is, const std::string& path) {
        if (was.members.size() != is.members.size()) return;
        std::set<std::pair<TypeId, TypeId>> pairs;
        for (std::size_t i = 0; i < was.members.size(); ++i)
            pairs.emplace(was.members[i].type, is.members[i].type);
        std::set<Hash> old_shapes;
        std::set<Hash> new_shapes;
        for (const auto& [old_id, new_id] : pairs) {
            old_shapes.insert(old_shapes_[old_id]);
            new_shapes.insert(new_shapes_[new_id]);
        }
        for (const auto& [old_id, new_id] : pairs) {
            if (!new_shapes.contains(old_shapes_[old_id]) && !old_shapes.contains(new_shapes_[new_id]))
                compare(old_id, new_id, schema_path(path, ""));
        }
    }

    void compare_members(const Type& was, const Type& is, const std::string& path) {
        const auto path_of = [&](const Member& member) { return schema_path(path, member.name); };
        auto previous = is.members.begin();
        for (const Member& old : was.members) {
            const auto now = std::ranges::find(is.members, old.name, &Member::name);
            if (now == is.members.end()) {
                changes_.push_back(path_of(old) + " is gone");
                continue;
            }
            if (now < previous) changes_.push_back(path_of(old) + " has moved");
            previous = now;
            compare(old.type, now->type, path_of(old));
        }
        for (const Member& now : is.members) {
            if (std::ranges::find(was.members, now.name, &Member::name) == was.members.end()) {
                changes_.push_back(path_of(now) + " is new");
            }
        }
    }

    const Schema& before_;
    const Schema& after_;
    std::vector<Hash> old_shapes_ = shapes_of(before_);
    std::vector<Hash> new_shapes_ = shapes_of(after_);
    std::set<std::pair<TypeId, TypeId>> seen_;
    std::vector<std::string> changes_;
};

}  // namespace

std::vector<std::string> schema_changes(const Schema& before, const Schema& after) {
    return SchemaComparer(before, after).run();
}

}  // namespace lockstep
