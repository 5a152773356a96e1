#pragma once

#include "named_entities.hpp"
#include "wire_curve.hpp"
#include "wire_graph.hpp"

namespace lockstep::editor {

/// Draws a `WireGraph` over the whole of the present window, and lets the pointer work on it.
class WireCanvas {
public:
    /// The point of the graph that is at the window's corner.
    ImVec2 scroll;
    std::optional<std::size_t> chosen_wire;

    void draw(PanelContext& context, WireGraph& graph, const NamedEntities& entities);

private:
    /// What lies under the pointer. All is empty over the background.
    struct Hit {
        std::optional<std::string> node;
        std::optional<std::string> event;
        std::optional<WireVerb> verb;
        bool fold = false;
        std::optional<std::size_t> wire;
    };

    ImVec2 on_screen(ImVec2 point) const;
    /// Empty if it is out of sight.
    WireCurve curve_of(const WireGraph& graph, std::size_t index) const;
    Hit hit(const WireGraph& graph) const;
    void press(PanelContext& context, WireGraph& graph, const NamedEntities& entities, const Hit& under);
    void drag(WireGraph& graph, const Hit& under);
    void release(PanelContext& context, WireGraph& graph, const NamedEntities& entities, const Hit& under);
    void paint_wires(PanelContext& context, const WireGraph& graph, const Hit& under) const;
    void paint_node(const WireGraph& graph, const std::string& name, ImU32 border, const Hit& under) const;

    ImVec2 origin_;
    /// What the left button went down on, while it is held.
    Hit held_;
    /// The node that is drawn over the others.
    std::string front_;
};

}  // namespace lockstep::editor
