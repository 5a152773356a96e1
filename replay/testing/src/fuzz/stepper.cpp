#include "fuzz/stepper.hpp"

#include "game_call.hpp"
#include "remote_simulation.hpp"

namespace lockstep::detail {

Stepper::Stepper(const Game& game, const Playthrough& play, std::uint32_t steps, bool hashed)
    : play_(play),
      simulation_(play.start(game)),
      remote_(dynamic_cast<RemoteSimulation*>(simulation_.get())),
      steps_(steps),
      hashed_(hashed) {}

void Stepper::step() {
    constexpr std::uint32_t most_queued = 1024;
    if (remote_ == nullptr) {
        call_game(*simulation_, [&] { simulation_->step(play_.inputs[done_]); });
    } else {
        if (remote_->queued_steps() <= most_queued / 2) {
            const std::uint32_t first = done_ + remote_->queued_steps();
            const std::uint32_t end = std::min(steps_, done_ + most_queued);
            for (std::uint32_t next = first; next < end; ++next)
                remote_->queue_step(play_.inputs[next], hashed_);
            if (first < end) remote_->flush();
        }
        remote_->take_step();
    }
    ++done_;
}

Simulation& Stepper::finish() {
    while (done_ < steps_) step();
    return *simulation_;
}

}  // namespace lockstep::detail
