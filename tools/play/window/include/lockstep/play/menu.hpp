#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/looks.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::play {

/// A row of a menu: one of some `choices`, a `text` to type, or else something to do.
struct MenuItem {
    std::string label;
    std::vector<std::string> choices;
    std::size_t choice = 0;
    std::optional<std::string> text;
    /// The text is shown as stars.
    bool secret = false;

    std::string value() const { return choices.empty() ? text.value_or("") : choices.at(choice); }
};

struct MenuScreen {
    std::string title;
    /// A line at the bottom, such as why the last match ended.
    std::string message;
    /// With both, scenes play behind the menu, one for each tick.
    std::shared_ptr<const present::Looks> looks;
    std::function<const Scene&()> backdrop;
    present::Camera camera;
    std::uint32_t tick_rate = default_tick_rate;
};

/// A window of menus, for the front of a game. It is worked by the mouse, or by the arrow keys and Enter.
class Menu {
public:
    /// Throws `Error` if there is no display.
    explicit Menu(MenuScreen screen);
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;
    ~Menu();

    /// Lets the user change `items`, until one that is something to do is chosen. Enter in another row
    /// chooses the first. Gives nothing for Escape, and ever after the window has been closed.
    std::optional<std::size_t> choose(std::vector<MenuItem>& items);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::play
