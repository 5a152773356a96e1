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

/// `game` as one that a `Player` of `replay` accepts: it takes the replay's controls, and plays on `content`
/// (or, if that is empty, on its own) whatever the replay stores. Throws `Error` if the input has a value
/// that the game no longer takes.
Game adapted_game(const Replay& replay, const Game& game, const ContentFiles& content);

}  // namespace lockstep::detail
