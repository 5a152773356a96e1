#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/bisect/step.hpp>

namespace lockstep {

/// Where two runs of one match, A and B, part, in as much detail as the evidence gives. A bisection, a
/// regression and an audit's finding are each one of these.
struct Divergence {
    /// The first tick whose state is known to differ.
    Tick tick = 0;
    /// Below `tick` if the evidence is sparse and the difference may have begun as early as this.
    Tick earliest_tick = 0;
    /// The system, the fields and the draws. The system is empty if it is not known.
    StepDifference step;
    /// The tick of `step.fields`, which is past `tick` if only later states are at hand.
    std::optional<Tick> fields_tick;
    /// When only one side can run: its systems that wrote the differing fields on that tick.
    std::vector<std::string> writers;
};

}  // namespace lockstep
