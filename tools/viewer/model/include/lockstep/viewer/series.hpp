#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::viewer {

/// A field or a condition over time, exact to the tick. It grows as the background work goes on.
struct Series {
    struct Change {
        Tick tick = 0;
        /// NaN where a field is absent, or is no number. For a condition, 1 where it holds and otherwise 0.
        double number = 0;
    };

    /// Its first tick, and each on which it is not as on the one before.
    std::vector<Change> changes;
    /// The first tick that is not known yet.
    Tick end = 0;
    bool done = false;
    /// Why it ended early, if it did.
    std::string failure;

    /// The last change at or before `tick`. Null if that tick is not known.
    const Change* at(Tick tick) const {
        const auto next = std::ranges::upper_bound(changes, tick, {}, &Change::tick);
        return next == changes.begin() || tick >= end ? nullptr : &*(next - 1);
    }
};

}  // namespace lockstep::viewer
