#include "support/meter.hpp"

#include <algorithm>

namespace lockstep::cli {

Meter::Meter(Console& console, std::string activity, std::string unit)
    : console_(console),
      activity_(std::move(activity)),
      unit_(std::move(unit)),
      interval_(std::chrono::milliseconds(console.environment().terminal ? 200 : 5000)),
      next_(console.environment().now() + interval_) {}

void Meter::update(std::uint64_t done, std::uint64_t total) {
    console_.check_interrupt();
    const Clock::time_point now = console_.environment().now();
    if (now < next_ || total == 0) return;
    next_ = now + interval_;
    show(std::min(done, total), total);
}

void Meter::show(std::uint64_t done, std::uint64_t total) {
    const auto percent = static_cast<std::size_t>(done * 100 / total);
    const std::string figures =
        std::to_string(percent) + "%, " + std::to_string(done) + " of " + std::to_string(total) + ' ' + unit_;
    if (console_.environment().terminal) {
        const std::string bar = std::string(percent / 4, '#') + std::string(25 - percent / 4, '-');
        console_.show_status(activity_ + " [" + bar + "] " + figures);
    } else {
        console_.note(activity_ + ": " + figures);
    }
}

}  // namespace lockstep::cli
