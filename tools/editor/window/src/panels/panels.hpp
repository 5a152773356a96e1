#pragma once

#include <memory>

#include "context.hpp"

namespace lockstep::editor {

/// The selected item's name, place and fields. With nothing selected, the level's settings.
class SelectionPanel {
public:
    SelectionPanel();
    ~SelectionPanel();
    void draw(PanelContext& context);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Makes, derives and removes resources, and composes `PanelContext::resource` from elements.
class ResourcePanel {
public:
    ResourcePanel();
    ~ResourcePanel();
    void draw(PanelContext& context);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The level's wires as a graph of nodes, with the chosen wire's values on its right. It fills the window,
/// which should be at least 700 pixels wide.
class WiringPanel {
public:
    WiringPanel();
    ~WiringPanel();
    void draw(PanelContext& context);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::editor
