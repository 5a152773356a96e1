#pragma once

#include <memory>

#include <lockstep/replay/replay.hpp>

namespace lockstep::detail {

/// A new match in the state of `keyframe`. Fields are matched by name, or by position if only that gives the
/// `recorded` hash, as after a rename. Throws `Error` if the game cannot load it.
std::unique_ptr<Simulation> load_keyframe(const Game& game, const Setup& setup, const Snapshot& keyframe,
                                          Hash recorded);

/// A new match of `setup` at the first tick of a replay that has passed `check_playable`.
std::unique_ptr<Simulation> first_state(const Replay& replay, const Game& game, const Setup& setup);

}  // namespace lockstep::detail
