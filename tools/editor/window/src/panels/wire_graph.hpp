#pragma once

#include <map>

#include <imgui.h>

#include <lockstep/editor/wires.hpp>

namespace lockstep::editor {

struct GraphNode {
    static constexpr float width = 210;
    static constexpr float title_height = 26;
    static constexpr float row_height = 19;

    ImVec2 corner;
    /// Whether it shows every pin, or only the wired ones.
    bool open = false;
    /// Whether the designer added it, so that it stays with no wire.
    bool added = false;
    /// The pins that wires use.
    std::vector<std::string> events;
    std::vector<std::string> actions;
};

/// The nodes of a level's wiring, and where they lie. Their places are not saved.
class WireGraph {
public:
    /// All the pins of an open node.
    std::vector<std::string> events;
    std::vector<std::string> actions;
    std::map<std::size_t, WireLink> wires;
    /// For each wire, how many earlier ones join the same two pins.
    std::map<std::size_t, int> earlier_twins;
    std::map<std::string, GraphNode> nodes;

    /// Gives each wired entity a node, and drops the others that the designer did not add.
    void set_wires(std::map<std::size_t, WireLink> links);
    /// Opens the entity's node, after making one in the first free place from `near` on.
    GraphNode& add(const std::string& name, ImVec2 near);
    /// Closes the wired nodes, and lays all out in rows about `width` long.
    void tidy(float width);

    const std::vector<std::string>& events_of(const GraphNode& node) const {
        return node.open ? events : node.events;
    }
    const std::vector<std::string>& actions_of(const GraphNode& node) const {
        return node.open ? actions : node.actions;
    }
    float height(const GraphNode& node) const;
    ImVec2 event_pin(const GraphNode& node, const std::string& event) const;
    ImVec2 action_pin(const GraphNode& node, WireVerb verb) const;
    /// The height at which a wire between two pins passes under the nodes in its way, if there are any.
    std::optional<float> detour(ImVec2 from, ImVec2 to) const;

private:
    void place_freely(GraphNode& node, ImVec2 near) const;
};

}  // namespace lockstep::editor
