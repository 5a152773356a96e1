#include <algorithm>

#include <SFML/System/Err.hpp>

#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/present/sfml/window.hpp>

namespace lockstep::present {

StageWindow::StageWindow(unsigned most_frames_a_second) {
    const sf::Vector2u desktop = desktop_size();
    const sf::Vector2u size(std::min(desktop.x, 1280U), std::min(desktop.y, 720U));
    // SFML complains on standard error where there is no vertical sync, which does no harm.
    std::streambuf* const errors = sf::err().rdbuf(nullptr);
    open_window(*this, size, "Lockstep", Renderer::context_settings());
    setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
    // Left to itself, SFML can put part of the window below the screen.
    setPosition(sf::Vector2i((desktop - size) / 2U));
    setFramerateLimit(most_frames_a_second);
}

}  // namespace lockstep::present
