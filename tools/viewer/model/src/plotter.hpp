#pragma once

#include "runner.hpp"

namespace lockstep::viewer::detail {

/// Gathers a plot with a run of its own.
class Plotter {
public:
    Plotter(LoadedReplay& loaded, PlotRequest request);

    const Plot& plot() const { return plot_; }
    /// One piece of work, for a plot that is not done.
    void work();

private:
    void sample(Tick tick);

    LoadedReplay& loaded_;
    Runner runner_;
    Plot plot_;
};

}  // namespace lockstep::viewer::detail
