#pragma once

#include <SFML/Graphics/RenderWindow.hpp>

namespace lockstep::present {

/// A window that a `Renderer` can draw in: 1280 by 720 or as much as fits, in the middle of the screen.
/// Call `require_display` first.
class StageWindow : public sf::RenderWindow {
public:
    explicit StageWindow(unsigned most_frames_a_second);
};

}  // namespace lockstep::present
