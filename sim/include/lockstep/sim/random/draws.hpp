#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// Unbiased draws for a class that derives from this and has `std::uint32_t generate()`, `Name stream()` and
/// `Entity entity()`.
///
/// No public function calls another, so each is one draw to a tracer. Keep each draw in its own statement:
/// compilers evaluate the arguments of a call in different orders.
template <class Derived>
class Draws {  // NOLINT(bugprone-crtp-constructor-accessibility): a private constructor bars aggregates
public:
    /// 32 random bits.
    constexpr std::uint32_t next(CallSite site = CallSite::here()) { return traced(word(), site); }

    /// An integer in [0, count). The count is at least 1.
    constexpr std::uint32_t below(std::uint32_t count, CallSite site = CallSite::here()) {
        LOCKSTEP_ASSERT(count != 0, "below(0) has no value to draw");
        return traced(bounded(count), site);
    }

    /// An integer in [low, high].
    constexpr std::int32_t between(std::int32_t low, std::int32_t high, CallSite site = CallSite::here()) {
        return traced(inclusive(low, high), site);
    }

    /// A number in [low, high].
    constexpr Fixed between(Fixed low, Fixed high, CallSite site = CallSite::here()) {
        return Fixed::from_raw(traced(inclusive(low.raw(), high.raw()), site));
    }

    /// Floats would be cut to integers without a word; write `0.5_fx`.
    template <class Low, class High>
        requires(std::floating_point<Low> || std::floating_point<High>)
    void between(Low, High) = delete;

    /// A number in [0, 1).
    constexpr Fixed fraction(CallSite site = CallSite::here()) {
        return Fixed::from_raw(traced(half_word(), site));
    }

    /// True with this probability: never at 0 or less, always at 1 or more. It draws in every case.
    constexpr bool chance(Fixed probability, CallSite site = CallSite::here()) {
        return traced(half_word(), site) < probability.raw();
    }

    /// Any direction.
    constexpr Angle angle(CallSite site = CallSite::here()) {
        return Angle::from_raw(traced(half_word(), site));
    }

    /// Puts a random-access range in a random order, each order as likely as any other.
    template <class Range>
    constexpr void shuffle(Range&& range, CallSite site = CallSite::here()) {
        const auto first = std::begin(range);
        for (std::uint32_t count = traced(count_of(range), site); count > 1; --count) {
            std::iter_swap(advanced(first, count - 1), advanced(first, bounded(count)));
        }
    }

    /// One element of a range that is not empty, as a reference into it.
    template <class Range>
    constexpr decltype(auto) pick(Range&& range, CallSite site = CallSite::here()) {
        const std::uint32_t count = count_of(range);
        LOCKSTEP_ASSERT(count != 0, "cannot pick from an empty range");
        return *advanced(std::begin(range), traced(bounded(count), site));
    }

private:
    template <class Number>
    constexpr Number traced(Number result, CallSite site) const {
        const auto& self = static_cast<const Derived&>(*this);
        if (detail::Witness* witness = detail::current_witness())
            witness->drew(self.stream(), self.entity(), result, site);
        return result;
    }

    constexpr std::uint32_t word() { return static_cast<Derived&>(*this).generate(); }
    constexpr std::int32_t half_word() { return static_cast<std::int32_t>(word() >> 16); }

    /// Lemire's method: multiply, and draw again for the few words that would favour some results.
    constexpr std::uint32_t bounded(std::uint32_t count) {
        std::uint64_t product = std::uint64_t{word()} * count;
        if (static_cast<std::uint32_t>(product) < count) {
            const std::uint32_t surplus = (0U - count) % count;
            while (static_cast<std::uint32_t>(product) < surplus) product = std::uint64_t{word()} * count;
        }
        return static_cast<std::uint32_t>(product >> 32);
    }

    constexpr std::int32_t inclusive(std::int32_t low, std::int32_t high) {
        LOCKSTEP_ASSERT(low <= high, "between(low, high) needs low <= high");
        const auto first = static_cast<std::uint32_t>(low);
        // The count of the whole int32 range wraps to zero.
        const std::uint32_t count = static_cast<std::uint32_t>(high) - first + 1;
        return static_cast<std::int32_t>(first + (count == 0 ? word() : bounded(count)));
    }

    template <class Range>
    static constexpr std::uint32_t count_of(const Range& range) {
        const std::uint64_t count = std::size(range);
        LOCKSTEP_ASSERT(count >> 32 == 0, "a range to draw from must have fewer than 2^32 elements");
        return static_cast<std::uint32_t>(count);
    }

    template <class Iterator>
    static constexpr Iterator advanced(Iterator first, std::uint32_t steps) {
        return std::next(first, static_cast<std::ptrdiff_t>(steps));
    }
};

}  // namespace lockstep
