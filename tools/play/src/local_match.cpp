#include <algorithm>

#include <lockstep/play/local_match.hpp>

namespace lockstep::play {
namespace {

TickClock match_clock(std::uint32_t tick_rate) {
    return TickClock({.tick_rate = tick_rate, .max_catch_up_ticks = std::max(5U, tick_rate / 3)});
}

}  // namespace

LocalMatch::LocalMatch(Simulation& simulation, Recorder& recorder, present::InputLatch& latch,
                       LocalMatchOptions options)
    : simulation_(&simulation),
      recorder_(&recorder),
      latch_(&latch),
      options_(std::move(options)),
      clock_(match_clock(recorder.header().tick_rate)),
      bots_(recorder.header().setup.seed, recorder.header().setup.players, recorder.header().controls),
      input_(recorder.header().setup.players, recorder.header().controls) {
    LOCKSTEP_ASSERT(options_.bots == 0 || latch.players() + options_.bots <= input_.players(),
                    "bots need slots of their own");
    show();
}

void LocalMatch::advance(std::chrono::nanoseconds elapsed) {
    if (paused_ || finished()) return;
    const std::uint32_t due = clock_.advance(elapsed);
    for (std::uint32_t done = 0; done < due && !finished(); ++done) step();
    if (due == 0 && !thought_) simulation_->think();
    thought_ = due == 0;
}

void LocalMatch::set_paused(bool paused) {
    if (paused_ && !paused) latch_->forget_taps();
    paused_ = paused;
}

void LocalMatch::step() {
    input_.clear_commands();
    for (std::uint32_t player = 0; player < input_.players(); ++player) {
        const bool local = player < latch_->players();
        input_.set_present(player, local && latch_->has_device(player));
        if (!local) continue;
        latch_->take(player, input_.values(player));
        for (const Bytes& command : latch_->take_commands(player, player, scene_))
            input_.add_command(player, command);
    }
    if (options_.bots > 0) {
        const TickInput& played = bots_.next(*simulation_);
        const std::uint32_t first = input_.players() - options_.bots;
        for (std::uint32_t player = first; player < input_.players(); ++player) {
            input_.set_present(player, true);
            std::ranges::copy(played.values(player), input_.values(player).begin());
        }
        for (std::uint32_t i = 0; i < played.command_count(); ++i) {
            if (const auto [player, bytes] = played.command(i); player >= first)
                input_.add_command(player, bytes);
        }
    }
    recorder_->step(*simulation_, input_);
    show();
}

void LocalMatch::show() {
    if (!simulation_->abilities().scene) {
        scene_.reset(tick());
    } else if (options_.on_scene || latch_->has_commander()) {
        simulation_->scene(scene_);
    }
    if (options_.on_scene) options_.on_scene(scene_);
}

}  // namespace lockstep::play
