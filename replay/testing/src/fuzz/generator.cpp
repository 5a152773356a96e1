#include <array>

#include "fuzz/inputs.hpp"
#include "game_call.hpp"

namespace lockstep::detail {

std::int32_t awkward_value(const Control& control, Random& random) {
    const std::array values{control.min, control.max, control.rest(),
                            random.between(control.min, control.max),
                            random.between(control.min, control.max)};
    return random.pick(values);
}

InputGenerator::InputGenerator(Random random, std::uint32_t players, const GameInfo& game)
    : random_(random),
      controls_(game.controls),
      commands_(game.commands),
      hands_(players),
      churn_(random_.below(3) == 0),
      input_(players, controls_) {
    constexpr std::array<std::uint32_t, 4> paces{2, 8, 8, 40};
    // Out of two: matches of no bots, of some, and of bots alone.
    const std::uint32_t bot_share = random_.below(3);
    for (Hand& hand : hands_) hand = {random_.below(2) < bot_share, random_.pick(paces)};
}

TickInput InputGenerator::next(const Simulation& simulation) {
    constexpr std::uint32_t mean_stay_ticks = 150;
    constexpr std::uint32_t mean_absence_ticks = 20;
    input_.clear_commands();
    for (std::uint32_t player = 0; player < input_.players(); ++player) {
        const bool was_present = input_.present(player);
        if (churn_ && random_.below(was_present ? mean_stay_ticks : mean_absence_ticks) == 0)
            input_.set_present(player, !was_present);
        play(simulation, player);
    }
    return input_;
}

void InputGenerator::play(const Simulation& simulation, std::uint32_t player) {
    const Hand& hand = hands_[player];
    const bool present = input_.present(player);
    if (present && hand.bot && simulation.abilities().bot)
        return ask_bot(simulation, player, random_, input_);
    const std::span<std::int32_t> values = input_.values(player);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!present) {
            values[i] = controls_[i].rest();
        } else if (random_.below(hand.mean_hold_ticks) == 0) {
            values[i] = awkward_value(controls_[i], random_);
        }
    }
    if (!present || commands_.empty() || random_.below(hand.mean_hold_ticks) != 0) return;
    if (const auto command = invent_command(commands_, Landmarks::of(simulation), random_))
        input_.add_command(player, *command);
}

}  // namespace lockstep::detail
