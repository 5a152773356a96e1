#pragma once

#include <chrono>
#include <vector>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>

namespace lockstep::gui {

/// Runs Dear ImGui in an SFML window, which must outlive it. There is one at a time, and it writes no files.
class Backend {
public:
    explicit Backend(sf::RenderWindow& window);
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    ~Backend();

    /// Polls the window, starts a frame, and returns that frame's events. Events that follow a click wait for
    /// the next frame, so that no click is lost however short it is.
    std::vector<sf::Event> begin_frame(std::chrono::duration<float> elapsed);
    /// Draws the widgets over what the window holds.
    void end_frame();

private:
    sf::RenderWindow& window_;
    sf::Texture font_;
};

}  // namespace lockstep::gui
