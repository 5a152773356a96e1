#include "plotter.hpp"

#include <algorithm>
#include <limits>

namespace lockstep::viewer::detail {

Plotter::Plotter(LoadedReplay& loaded, PlotRequest request)
    : loaded_(loaded), runner_(loaded, Shortcuts::keyframes) {
    request.from = loaded.clamp(request.from);
    request.to = std::max(request.from, loaded.clamp(request.to));
    plot_.stride_ticks = (request.to - request.from) / Plot::most_samples + 1;
    plot_.request = std::move(request);
}

void Plotter::work() {
    const auto next = [this] {
        return plot_.request.from + std::uint64_t{plot_.stride_ticks} * plot_.values.size();
    };
    const std::optional<std::string> cause = runner_.attempt([&] { sample(static_cast<Tick>(next())); });
    plot_.failure = cause.value_or("");
    plot_.done = cause || next() > std::min(plot_.request.to, loaded_.last());
    if (plot_.done) runner_.release();
}

void Plotter::sample(Tick tick) {
    if (!runner_.at(tick)) runner_.move_towards(tick);
    if (!runner_.at(tick)) return;
    runner_.check();
    // The check may have shown that this run cannot be trusted.
    if (!runner_.at(tick)) return;
    std::optional<double> number;
    if (const std::optional<Snapshot> snapshot = runner_.snapshot()) {
        Scene scene;
        if (plot_.request.entity) runner_.scene(scene);
        number = number_at(*snapshot, plot_.request.entity, plot_.request.path, &scene);
    }
    plot_.values.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()));
}

}  // namespace lockstep::viewer::detail
