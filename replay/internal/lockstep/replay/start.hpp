#pragma once

/// Starting a match from what a replay stores.

#include <memory>
#include <string>
#include <string_view>

#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/run.hpp>

namespace lockstep::detail {

/// Throws an `Error` such as "NAME: cannot be played: it is a replay of 'chess', not of 'go'".
[[noreturn]] void refuse_to_play(const Replay& replay, std::string_view cause);

/// Refuses a replay of another game or of other controls, one with a command that no longer decodes, or one
/// with no state to start from.
void check_playable(const Replay& replay, const GameInfo& game);

/// Such as "move -1..1, fire 0..1".
std::string controls_text(const std::vector<Control>& controls);

/// A new match in the state of `keyframe`. Fields are matched by name, or by position if only that gives the
/// `recorded` hash, as after a rename. Throws `Error` if the game cannot load it.
std::unique_ptr<Simulation> load_keyframe(const Game& game, const Setup& setup, const Snapshot& keyframe,
                                          Hash recorded);

/// Whether a simulation that has loaded `keyframe` has the `recorded` hash. A game's own checksum would not
/// show a field that the keyframe lacks, so then it must also have no other fields.
bool has_loaded_whole(const Simulation& loaded, const Snapshot& keyframe, Hash recorded);

/// A new match of `setup` at the first tick of a replay that has passed `check_playable`.
std::unique_ptr<Simulation> first_state(const Replay& replay, const Game& game, const Setup& setup);

/// A run of the replay's own setup and input, at its first tick.
Run start_replay(const Replay& replay, const Game& game);

/// A run at the first tick, with what compares it with the recording.
struct CheckedStart {
    Run run;
    std::unique_ptr<RecordingCheck> recording;
};

/// `start_replay` after `check_playable`. Any refusal names the replay.
CheckedStart start_checked(const Replay& replay, const Game& game);

}  // namespace lockstep::detail
