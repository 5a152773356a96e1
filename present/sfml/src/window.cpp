#include <algorithm>

#include <SFML/System/Err.hpp>

#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/window.hpp>

namespace lockstep::present {

StageWindow::StageWindow(unsigned most_frames_a_second) {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const sf::Vector2u size(std::min(desktop.width, 1280U), std::min(desktop.height, 720U));
    // SFML complains on standard error where there is no vertical sync, which does no harm.
    std::streambuf* const errors = sf::err().rdbuf(nullptr);
    create({size.x, size.y}, "Lockstep", sf::Style::Default, Renderer::context_settings());
    setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
    // Left to itself, SFML can put part of the window below the screen.
    setPosition(sf::Vector2i((sf::Vector2u(desktop.width, desktop.height) - size) / 2U));
    setFramerateLimit(most_frames_a_second);
}

}  // namespace lockstep::present
