#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/fields/path.hpp>

namespace lockstep {
namespace {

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
        if (was.count != is.count)
            changes_.push_back(fmt::format("{} had {} items and has {}", path, was.count, is.count));
        if (was.enumerators != is.enumerators) changes_.push_back(path + " has other enumerators");
        // A type with members is reported where it first appears.
        if (seen_.emplace(old_id, new_id).second) compare_members(was, is, path);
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
    std::set<std::pair<TypeId, TypeId>> seen_;
    std::vector<std::string> changes_;
};

}  // namespace

std::vector<std::string> schema_changes(const Schema& before, const Schema& after) {
    return SchemaComparer(before, after).run();
}

}  // namespace lockstep
