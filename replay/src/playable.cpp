#include "playable.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {

std::string controls_text(const std::vector<Control>& controls) {
    std::string text;
    for (const Control& control : controls) {
        text += fmt::format("{}{} {}..{}", text.empty() ? "" : ", ", control.name, control.min, control.max);
    }
    return text;
}

void refuse_to_play(const Replay& replay, std::string_view cause) {
    throw Error(fmt::format("{}: cannot be played: {}", platform::path_text(replay.path()), cause));
}

void check_playable(const Replay& replay, const GameInfo& game) {
    const ReplayHeader& header = replay.header();
    if (header.game != game.name) {
        refuse_to_play(replay, fmt::format("it is a replay of '{}', not of '{}'", header.game, game.name));
    }
    const auto takes_same_values = [](const Control& a, const Control& b) {
        return a.name == b.name && a.min == b.min && a.max == b.max;
    };
    if (!std::equal(header.controls.begin(), header.controls.end(), game.controls.begin(),
                    game.controls.end(), takes_same_values)) {
        refuse_to_play(
            replay, fmt::format("it has the controls ({}), and the game now has ({}); use the build that "
                                "recorded it ({})",
                                controls_text(header.controls), controls_text(game.controls), header.build));
    }
    if (header.first_tick != 0 && !header.from_snapshot) {
        refuse_to_play(
            replay, fmt::format("it starts at tick {} and has no snapshot of that tick", header.first_tick));
    }
}

}  // namespace lockstep::detail
