#include "same_game.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {
namespace {

std::string controls_text(const std::vector<Control>& controls) {
    std::string text;
    for (const Control& control : controls) {
        text += fmt::format("{}{} {}..{}", text.empty() ? "" : ", ", control.name, control.min, control.max);
    }
    return text;
}

}  // namespace

void check_same_game(const ReplayHeader& header, const GameInfo& game) {
    if (header.game != game.name) {
        throw Error(fmt::format("it is a replay of '{}', not of '{}'", header.game, game.name));
    }
    const auto takes_same_values = [](const Control& a, const Control& b) {
        return a.name == b.name && a.min == b.min && a.max == b.max;
    };
    if (!std::equal(header.controls.begin(), header.controls.end(), game.controls.begin(),
                    game.controls.end(), takes_same_values)) {
        throw Error(
            fmt::format("it has the controls ({}), and the game now has ({}); use the build that "
                        "recorded it ({})",
                        controls_text(header.controls), controls_text(game.controls), header.build));
    }
}

}  // namespace lockstep::detail
