#include "match/rollback.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::net::detail {

Rollback::Rollback(std::unique_ptr<Simulation> spare, Tick tick, TickInput at_rest, std::uint32_t slot,
                   Screen& screen)
    : simulation_(std::move(spare)),
      slot_(slot),
      screen_(&screen),
      decided_(tick),
      shown_(tick),
      held_(std::move(at_rest)) {}

void Rollback::decide(const Simulation& decided, const TickInput& input) {
    if (!guesses_.empty() && guesses_.front() == input) {
        guesses_.pop_front();
    } else {
        if (!guesses_.empty()) screen_->rewind(decided_);
        guesses_.clear();
        stale_ = true;
        if (decided_ + 1 < shown_) {
            screen_->pass(decided);
        } else {
            screen_->show(decided);
        }
    }
    shown_ = std::max(shown_, ++decided_);
    screen_->settle(decided_);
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
            screen_->pass(*simulation_);
        }
    }
    while (shown_ < target) {
        step(own_input(shown_++));
        screen_->show(*simulation_);
    }
}

void Rollback::step(const TickInput* own) {
    TickInput& input = guesses_.emplace_back(held_);
    if (own != nullptr) {
        input.set_present(slot_, true);
        std::ranges::copy(own->values(0), input.values(slot_).begin());
        for (std::uint32_t i = 0; i < own->command_count(); ++i)
            input.add_command(slot_, own->command(i).bytes);
    }
    simulation_->step(input);
}

}  // namespace lockstep::net::detail
