#pragma once

#include <lockstep/replay/replay.hpp>

namespace lockstep::detail {

/// Turns input for one list of controls into input for another, by name. A new control stays at rest.
class ControlMap {
public:
    ControlMap(const std::vector<Control>& from, std::vector<Control> to);
    TickInput operator()(const TickInput& input) const;

private:
    std::vector<Control> to_;
    std::vector<std::optional<std::size_t>> sources_;
};

using Overrides = std::map<std::string, std::string>;

/// A replay's setup with other content, and with `overrides` over its own.
Setup present_setup(Setup recorded, const ContentFiles& content, const Overrides& overrides);

/// `game` as one that a `Player` of `replay` accepts: it takes the replay's controls, and plays the
/// `present_setup`, where empty `content` stands for the game's own. Throws `Error` if the input has a value
/// that the game no longer takes.
Game adapted_game(const Replay& replay, const Game& game, const ContentFiles& content,
                  const Overrides& overrides = {});

}  // namespace lockstep::detail
