#include "watch/suspects.hpp"

#include <algorithm>

#include <lockstep/sim/fields/path.hpp>

namespace lockstep::detail {
namespace {

/// An item that leaves a linked list makes all later ones differ, so many may have to be passed over.
constexpr std::size_t most_differences = 20'000;
/// Looking one up takes a pass over the state. Half come from each end.
constexpr std::size_t most_located_differences = 128;
/// Of something that only one side has.
constexpr std::size_t most_leaves_of_new = 3;

struct Lead {
    std::string path;
    /// It is part of an item that only one side has. If that is the last of a list, it counts only if nothing
    /// else can say which item is the extra one.
    bool of_new = false;
    std::string list;
    bool of_entity = false;
};

/// A zero that is written over a zero cannot be seen.
void add_leaves(std::vector<Lead>& leads, const Value& whole, const std::string& path,
                const std::string& list) {
    const std::size_t end = leads.size() + most_leaves_of_new;
    for_each_leaf(whole, path, [&](const std::string& leaf_path, const Value& leaf) {
        if (scalar_size(leaf.kind()) != 0 && leaf.bits() != 0) leads.push_back({leaf_path, true, list});
        return leads.size() < end;
    });
}

void add_new_entity(std::vector<Lead>& leads, const Value& state, const std::string& path, Entity id) {
    const std::optional<Value> all = state.find(path.substr(0, path.find('[')));
    for (const EntityFields& entity : all ? all->entities() : std::vector<EntityFields>()) {
        if (entity.id != id) continue;
        for (const Field& element : entity.elements)
            add_leaves(leads, element.value, member_path(path, element.name), {});
    }
}

void add_leads(std::vector<Lead>& leads, const Difference& difference, const Value& a, const Value& b) {
    const std::string path = full_path(difference, a);
    if (difference.entity && difference.path.empty()) {
        for (const Value* state : {&a, &b}) add_new_entity(leads, *state, path, *difference.entity);
        return;
    }
    const std::optional<Value> in_a = a.find(path);
    const std::optional<Value> in_b = b.find(path);
    if (in_a && in_b) {
        leads.push_back({.path = path, .of_entity = difference.entity.has_value()});
        const std::vector<Value> of_a = in_a->items();
        const std::vector<Value> of_b = in_b->items();
        const std::size_t shared = std::min(of_a.size(), of_b.size());
        if (of_a.size() == of_b.size()) return;
        const bool is_list = in_a->kind() != Kind::optional;
        add_leaves(leads, (of_a.size() > shared ? of_a : of_b)[shared],
                   is_list ? item_path(path, shared) : path, path);
    } else if (in_a || in_b) {
        if (path.ends_with(']')) leads.push_back({path.substr(0, path.rfind('['))});
        add_leaves(leads, in_a ? *in_a : *in_b, path, {});
    }
}

std::vector<Lead> find_leads(const Value& a, const Value& b, std::vector<std::string>& paths) {
    const std::vector<Difference> all = diff(a, b, {most_differences, true, false}).differences;
    std::vector<Lead> leads;
    for (std::size_t i = 0; i < all.size(); ++i) {
        paths.push_back(full_path(all[i], a));
        if (std::min(i, all.size() - 1 - i) < most_located_differences / 2) add_leads(leads, all[i], a, b);
    }
    return leads;
}

/// Where the leads lie on one side.
struct Whereabouts {
    /// After the systems, and where in the state that memory was before them.
    std::vector<std::optional<protocol::Location>> locations;
    std::vector<std::optional<std::uint64_t>> offsets;
    /// Where the same paths led before them.
    std::vector<std::optional<protocol::Location>> earlier;

    bool has_moved(std::size_t lead) const {
        return earlier[lead] && locations[lead] && earlier[lead]->address != locations[lead]->address;
    }
};

Whereabouts locate_leads(Stage& stage, const std::vector<Lead>& leads) {
    std::vector<std::string> paths;
    paths.reserve(leads.size());
    for (const Lead& lead : leads) paths.push_back(lead.path);
    protocol::Located after = stage.match().locate(paths);
    stage.end_run();
    std::vector<std::uint64_t> addresses;
    addresses.reserve(after.locations.size());
    for (const auto& location : after.locations) addresses.push_back(location ? location->address : 0);
    protocol::Located before;
    stage.before([&] { before = stage.match().locate(paths, addresses); });
    return {std::move(after.locations), std::move(before.offsets), std::move(before.locations)};
}

}  // namespace

std::string full_path(const Difference& difference, const Value& state) {
    if (!difference.entity) return difference.path;
    for (const Field& field : state.fields()) {
        if (field.value.kind() != Kind::entities) continue;
        const std::string entity = item_path(member_path({}, field.name), difference.entity->index);
        return difference.path.empty() ? entity : entity + '.' + difference.path;
    }
    return difference.path;
}

// A path may lead to another object on each side, as after an item has left a linked list. The writes to
// those differ, and are innocent. Since the states were equal before, such objects show by having been at
// different offsets in them.
Suspects find_suspects(const Both<Stage*>& stages) {
    Suspects found;
    for (const std::size_t side : {0U, 1U}) {
        stages[side]->run();
        found.states[side] = stages[side]->match().simulation().snapshot();
    }
    const std::vector<Lead> leads =
        find_leads(found.states[0].fields(), found.states[1].fields(), found.paths);
    const Whereabouts a = locate_leads(*stages[0], leads);
    const Whereabouts b = locate_leads(*stages[1], leads);
    const bool same_layout = found.states[0].schema == found.states[1].schema;
    std::vector<std::string> explained_lists;
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < leads.size(); ++i) {
        const bool in_both = a.locations[i] && b.locations[i];
        const bool shifted = in_both && a.offsets[i] && b.offsets[i] && a.offsets[i] != b.offsets[i] &&
                             (same_layout || std::ranges::any_of(leads, [&](const Lead& other) {
                                  return !other.list.empty() && leads[i].path.starts_with(other.list + '[');
                              }));
        // A sort or a destroy may take an entity to another row on each side. The system wrote to the old
        // one.
        if (leads[i].of_entity && a.earlier[i] && b.earlier[i] && (a.has_moved(i) || b.has_moved(i)))
            found.fields.push_back({leads[i].path, {a.earlier[i], b.earlier[i]}, {}, true});
        if (in_both) explained_lists.push_back(leads[i].path);
        if (leads[i].of_new ? (a.locations[i] || b.locations[i]) && !a.offsets[i] && !b.offsets[i]
                            : in_both && !shifted)
            chosen.push_back(i);
    }
    for (const std::size_t i : chosen) {
        const std::string& list = leads[i].list;
        const auto explains = [&](const std::string& path) {
            return path == list || path.starts_with(list + '[');
        };
        if (!list.empty() && std::ranges::any_of(explained_lists, explains)) continue;
        found.fields.push_back(
            {leads[i].path, {a.locations[i], b.locations[i]}, {!a.offsets[i], !b.offsets[i]}});
    }
    return found;
}

}  // namespace lockstep::detail
