#pragma once

#include <functional>
#include <string>
#include <vector>

#include <lockstep/editor/level.hpp>
#include <lockstep/editor/vocabulary.hpp>

namespace lockstep::editor {

/// What a panel works on during one frame. A panel draws into the present ImGui window.
struct PanelContext {
    Document& document;
    const Vocabulary& vocabulary;
    LevelEditor& level;
    std::vector<ItemId>& selection;
    /// The resource that is being composed; empty for none.
    std::string& resource;
    /// To be shown beside the fields that their paths name.
    const std::vector<Problem>& problems;
    /// The names of the game's looks, to offer.
    const std::vector<std::string>& looks;
    /// Runs a command, and shows the message of any `Error` that it throws.
    std::function<void(const std::function<void()>&)> attempt;
};

}  // namespace lockstep::editor
