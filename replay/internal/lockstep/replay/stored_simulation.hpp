#pragma once

#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/states.hpp>

namespace lockstep::detail {

/// Stands in for a game that is not at hand, with the states and scenes that a replay stores.
class StoredSimulation final : public Simulation {
public:
    explicit StoredSimulation(const Replay& replay)
        : replay_(replay), hashes_(replay), states_(replay), scenes_(replay), tick_(replay.first_tick()) {}

    void go_to(Tick tick) { tick_ = tick; }

    Tick tick() const override { return tick_; }
    void step(const TickInput& /*input*/) override { ++tick_; }
    /// 0 where none is stored.
    Hash hash() const override { return hashes_.at(tick_).value_or(0); }
    Abilities abilities() const override {
        return {.fields = replay_.has_states(), .scene = replay_.has_scenes()};
    }
    Schema schema() const override { return state().schema; }
    void save(Bytes& out) const override { out = state().state; }
    void scene(Scene& out) const override { out = scenes_.at(tick_); }

private:
    const Snapshot& state() const {
        if (!state_ || state_->tick != tick_) state_ = states_.at(tick_);
        if (!state_)
            throw Error({replay_.path().string()}, "it stores no state of tick " + std::to_string(tick_));
        return *state_;
    }

    Replay replay_;
    mutable HashCursor hashes_;
    mutable StateCursor states_;
    mutable SceneCursor scenes_;
    mutable std::optional<Snapshot> state_;
    Tick tick_;
};

}  // namespace lockstep::detail
