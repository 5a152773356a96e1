#include "bisect/step_trace.hpp"

#include <lockstep/sim/fields.hpp>

namespace lockstep::detail {

StepTrace::StepTrace(const Step& step, std::size_t budget_bytes) {
    DeltaEncoder encoder;
    std::size_t kept_bytes = 0;
    const auto keep = [&](TracedSystem system) {
        Bytes state = system.state ? to_bytes(*system.state) : Bytes();
        if (!state.empty() && deltas_.size() == systems_.size()) {
            Bytes delta = encoder.encode(last_, state);
            kept_bytes += delta.size();
            if (kept_bytes <= budget_bytes) deltas_.push_back(std::move(delta));
        }
        last_ = std::move(state);
        system.state.reset();
        systems_.push_back(std::move(system));
    };
    const auto fail = [&](const char* message) {
        const bool named = !systems_.empty() && !systems_.back().next.empty();
        failure_ = {named ? systems_.back().next : "step", message};
    };
    try {
        step({.states = true}, keep);
    } catch (const Error& error) {
        fail(error.what());
    }
    if (systems_.empty() && !failure_) fail("the game reported no system");
}

bool StepTrace::has_state(std::size_t index) const {
    return index < deltas_.size() || (index + 1 == systems_.size() && !last_.empty());
}

Snapshot StepTrace::state(std::size_t index) const {
    if (index + 1 == systems_.size()) return from_bytes<Snapshot>(last_);
    Bytes state;
    for (std::size_t i = 0; i <= index; ++i) state = apply_delta(state, deltas_[i]);
    return from_bytes<Snapshot>(state);
}

}  // namespace lockstep::detail
