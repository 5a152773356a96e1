#include "match/rollback.hpp"

#include <algorithm>
#include <utility>

#include "wire/input_codec.hpp"

namespace lockstep::net::detail {

Rollback::Rollback(std::unique_ptr<Simulation> spare, Tick tick, TickInput at_rest, std::uint32_t slot,
                   Presenter& presenter)
    : simulation_(std::move(spare)),
      slot_(slot),
      presenter_(&presenter),
      decided_(tick),
      shown_(tick),
      held_(std::move(at_rest)) {}

void Rollback::decide(const Simulation& decided, const TickInput& input) {
    if (!guesses_.empty() && guesses_.front() == input) {
        guesses_.pop_front();
    } else {
        if (!guesses_.empty()) presenter_->rewind(decided_);
        guesses_.clear();
        stale_ = true;
        if (decided_ + 1 < shown_) {
            presenter_->pass(decided);
        } else {
            presenter_->show(decided);
        }
    }
    shown_ = std::max(shown_, ++decided_);
    presenter_->settle(decided_);
    held_ = input;
    held_.clear_commands();
}

void Rollback::run_ahead(ByteView decided_state, Tick target, const OwnInput& own_input) {
    if (target <= shown_) return;
    if (std::exchange(stale_, false)) {
        simulation_->restore(decided_state);
        rollbacks_ += shown_ > decided_ ? 1 : 0;
        replayed_ticks_ += shown_ - decided_;
        for (Tick tick = decided_; tick < shown_; ++tick) {
            step(own_input(tick));
            presenter_->pass(*simulation_);
        }
    }
    while (shown_ < target) {
        step(own_input(shown_++));
        presenter_->show(*simulation_);
    }
}

void Rollback::step(const TickInput* own) {
    TickInput& input = guesses_.emplace_back(held_);
    if (own != nullptr) {
        input.set_present(slot_, true);
        copy_to_slot(*own, slot_, input);
    }
    simulation_->step(input);
}

}  // namespace lockstep::net::detail
