#include <lockstep/sim/bots.hpp>

namespace lockstep {

Bots::Bots(std::uint64_t seed, std::uint32_t players, std::vector<Control> controls)
    : controls_(std::move(controls)), random_(seed, "lockstep.bots"), input_(players, controls_) {}

const TickInput& Bots::next(const Simulation& simulation) {
    if (!simulation.abilities().bot) return next_blind();
    input_.clear_commands();
    for (std::uint32_t player = 0; player < input_.players(); ++player)
        simulation.bot(player, random_, input_);
    return input_;
}

const TickInput& Bots::next_blind() {
    input_.clear_commands();
    for (std::uint32_t player = 0; player < input_.players(); ++player) fidget(player);
    return input_;
}

void Bots::fidget(std::uint32_t player) {
    constexpr std::uint32_t mean_hold_ticks = 8;
    const std::span<std::int32_t> values = input_.values(player);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (random_.below(mean_hold_ticks) == 0)
            values[i] = random_.between(controls_[i].min, controls_[i].max);
    }
}

}  // namespace lockstep
