#pragma once

#include <string>
#include <string_view>

#include <lockstep/replay/replay.hpp>

namespace lockstep::detail {

/// Throws an `Error` such as "NAME: cannot be played: it is a replay of 'chess', not of 'go'".
[[noreturn]] void refuse_to_play(const Replay& replay, std::string_view cause);

/// Refuses a replay of another game or of other controls, or one with no state to start from.
void check_playable(const Replay& replay, const GameInfo& game);

/// Such as "move -1..1, fire 0..1".
std::string controls_text(const std::vector<Control>& controls);

}  // namespace lockstep::detail
