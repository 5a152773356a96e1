#include <algorithm>
#include <utility>

#include <lockstep/editor/wires.hpp>

namespace lockstep::editor {
namespace {

struct WiredEntity {
    std::vector<std::string> sources;
    std::vector<std::string> targets;
    /// The wires into it from entities that have no column yet.
    std::size_t waiting = 0;
    std::size_t column = 0;
    bool grouped = false;
    bool arranged = false;
};

using WiredEntities = std::map<std::string, WiredEntity>;

std::vector<std::string> wired_group(WiredEntities& entities, const std::string& first) {
    std::vector<std::string> group{first};
    entities[first].grouped = true;
    for (std::size_t next = 0; next < group.size(); ++next) {
        const WiredEntity& entity = entities[group[next]];
        for (const auto* neighbours : {&entity.sources, &entity.targets}) {
            for (const std::string& name : *neighbours) {
                if (!std::exchange(entities[name].grouped, true)) group.push_back(name);
            }
        }
    }
    return group;
}

/// Arranges `first`, and then all that waited only for it.
void arrange_onward(WiredEntities& entities, const std::string& first, WireColumns& columns) {
    std::vector<std::string> ready{first};
    for (std::size_t next = 0; next < ready.size(); ++next) {
        WiredEntity& entity = entities[ready[next]];
        if (std::exchange(entity.arranged, true)) continue;
        columns.resize(std::max(columns.size(), entity.column + 1));
        columns[entity.column].push_back(ready[next]);
        for (const std::string& name : entity.targets) {
            WiredEntity& target = entities[name];
            target.column = std::max(target.column, entity.column + 1);
            if (--target.waiting == 0) ready.push_back(name);
        }
    }
}

}  // namespace

std::vector<WireColumns> arrange_wires(const std::map<std::size_t, WireLink>& wires) {
    WiredEntities entities;
    for (const auto& [index, link] : wires) {
        if (link.from == link.to) continue;
        entities[link.from].targets.push_back(link.to);
        entities[link.to].sources.push_back(link.from);
        ++entities[link.to].waiting;
    }
    std::vector<WireColumns> groups;
    for (const auto& [index, link] : wires) {
        if (entities[link.from].grouped) continue;
        const std::vector<std::string> group = wired_group(entities, link.from);
        WireColumns& columns = groups.emplace_back();
        for (const std::string& name : group) {
            if (entities[name].waiting == 0) arrange_onward(entities, name, columns);
        }
        // What is left lies on a loop, or behind one.
        for (const std::string& name : group) arrange_onward(entities, name, columns);
    }
    return groups;
}

}  // namespace lockstep::editor
