#include <algorithm>
#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/clock.hpp>

namespace lockstep {
namespace {

constexpr std::uint64_t billion = 1'000'000'000;

}  // namespace

TickClock::TickClock(TickClockOptions options) : options_(options) {
    if (options.tick_rate == 0 || options.tick_rate > billion) {
        throw Error("the tick rate is " + std::to_string(options.tick_rate) +
                    "; use 1 to 1000000000 ticks a second");
    }
    if (options.max_catch_up_ticks == 0) {
        throw Error("max_catch_up_ticks is 0, so no tick would ever run; use 1 or more");
    }
}

std::uint32_t TickClock::advance(std::chrono::nanoseconds elapsed) {
    const auto nanoseconds = static_cast<std::uint64_t>(std::max<std::int64_t>(elapsed.count(), 0));
    // Whole seconds are counted apart so that the longest duration does not overflow.
    progress_ += nanoseconds % billion * options_.tick_rate;
    const std::uint64_t due = nanoseconds / billion * options_.tick_rate + progress_ / billion;
    progress_ %= billion;
    const std::uint64_t granted = std::min<std::uint64_t>(due, options_.max_catch_up_ticks);
    dropped_ticks_ += due - granted;
    return static_cast<std::uint32_t>(granted);
}

Fixed TickClock::blend() const {
    return Fixed::from_raw(static_cast<std::int32_t>(progress_ * Fixed::raw_one / billion));
}

std::chrono::nanoseconds TickClock::until_next_tick() const {
    return std::chrono::nanoseconds((billion - progress_ + options_.tick_rate - 1) / options_.tick_rate);
}

}  // namespace lockstep
