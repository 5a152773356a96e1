#include "wire_graph.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lockstep::editor {
namespace {

constexpr float graph_margin = 20;
constexpr float graph_column = GraphNode::width + 100;

float pin_height(const GraphNode& node, const std::vector<std::string>& pins, const std::string& pin) {
    const auto found = std::ranges::find(pins, pin);
    if (found == pins.end()) return node.corner.y + GraphNode::title_height / 2;
    const auto row = static_cast<float>(found - pins.begin());
    return node.corner.y + GraphNode::title_height + 3 + (row + 0.5F) * GraphNode::row_height;
}

void add_pin(std::vector<std::string>& pins, const std::string& pin) {
    if (std::ranges::count(pins, pin) == 0) pins.push_back(pin);
}

}  // namespace

void WireGraph::set_wires(std::map<std::size_t, WireLink> links) {
    wires = std::move(links);
    const bool first = nodes.empty();
    for (auto& [name, node] : nodes) {
        node.events.clear();
        node.actions.clear();
    }
    std::vector<GraphNode*> unplaced;
    const auto node_of = [&](const std::string& name) -> GraphNode& {
        const auto [found, fresh] = nodes.try_emplace(name, GraphNode{.corner = {-graph_column, 0}});
        if (fresh && !first) unplaced.push_back(&found->second);
        return found->second;
    };
    earlier_twins.clear();
    std::map<std::tuple<std::string, std::string, std::string, WireVerb>, int> joined;
    for (const auto& [index, link] : wires) {
        earlier_twins[index] = joined[{link.from, link.on, link.to, link.effect.verb}]++;
        add_pin(node_of(link.from).events, link.on);
        add_pin(node_of(link.to).actions, actions.at(static_cast<std::size_t>(link.effect.verb)));
    }
    std::erase_if(nodes, [](const auto& entry) {
        return !entry.second.added && entry.second.events.empty() && entry.second.actions.empty();
    });
    // Last, so that a renamed entity finds its old place free.
    for (GraphNode* node : unplaced) place_freely(*node, {graph_margin, graph_margin});
}

void WireGraph::place_freely(GraphNode& node, ImVec2 near) const {
    const auto overlaps = [&](const auto& entry) {
        const GraphNode& other = entry.second;
        return &other != &node && std::abs(other.corner.x - node.corner.x) < graph_column - 1 &&
               other.corner.y < node.corner.y + height(node) &&
               node.corner.y < other.corner.y + height(other);
    };
    node.corner = near;
    for (auto other = std::ranges::find_if(nodes, overlaps); other != nodes.end();
         other = std::ranges::find_if(nodes, overlaps))
        node.corner.x = other->second.corner.x + graph_column;
}

GraphNode& WireGraph::add(const std::string& name, ImVec2 near) {
    const auto [found, fresh] = nodes.try_emplace(name);
    GraphNode& node = found->second;
    node.open = node.added = true;
    if (fresh) place_freely(node, {near.x + graph_margin, near.y + graph_margin});
    return node;
}

void WireGraph::tidy(float width) {
    std::vector<WireColumns> groups = arrange_wires(wires);
    for (auto& [name, node] : nodes) {
        node.open = node.events.empty() && node.actions.empty();
        if (node.open) groups.push_back(WireColumns(1, {name}));
    }
    ImVec2 start{graph_margin, graph_margin};
    float bottom = graph_margin;
    for (const WireColumns& columns : groups) {
        const float span = static_cast<float>(columns.size() - 1) * graph_column + GraphNode::width;
        if (start.x + span > width) start = {graph_margin, bottom};
        for (const auto& column : columns) {
            float y = start.y;
            for (const std::string& name : column) {
                GraphNode& node = nodes[name];
                node.corner = {start.x, y};
                y += height(node) + graph_margin;
            }
            bottom = std::max(bottom, y);
            start.x += graph_column;
        }
    }
}

std::optional<float> WireGraph::detour(ImVec2 from, ImVec2 to) const {
    std::optional<float> below;
    if (to.x < from.x) below = std::max(from.y, to.y) + graph_margin;
    const float slack = to.x < from.x ? 0 : 1;
    for (const auto& [name, node] : nodes) {
        const float bottom = node.corner.y + height(node);
        if (node.corner.x + GraphNode::width > std::min(from.x, to.x) + slack &&
            node.corner.x < std::max(from.x, to.x) - slack && bottom > std::min(from.y, to.y) &&
            node.corner.y < std::max(from.y, to.y))
            below = std::max(below.value_or(bottom), bottom + graph_margin / 2);
    }
    return below;
}

float WireGraph::height(const GraphNode& node) const {
    const std::size_t rows = std::max(events_of(node).size(), actions_of(node).size());
    return GraphNode::title_height + 7 + static_cast<float>(rows) * GraphNode::row_height;
}

ImVec2 WireGraph::event_pin(const GraphNode& node, const std::string& event) const {
    return {node.corner.x + GraphNode::width, pin_height(node, events_of(node), event)};
}

ImVec2 WireGraph::action_pin(const GraphNode& node, WireVerb verb) const {
    return {node.corner.x, pin_height(node, actions_of(node), actions.at(static_cast<std::size_t>(verb)))};
}

}  // namespace lockstep::editor
