#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace lockstep::detail {

/// A stable sort by a 64-bit key, which allocates nothing once it has seen the largest list.
///
/// It is a counting sort on one digit after another, from the lowest up. Bits in which all keys agree are
/// skipped, and a digit may have about as many values as there are items. So a pair of indexes takes two
/// passes.
template <class T>
class RadixSort {
public:
    template <class Key>
    void operator()(std::vector<T>& items, Key key) {
        // More counters than this would not stay in the cache.
        constexpr int widest_digit = 17;
        if (items.size() < 2) return;
        std::uint64_t varying = 0;
        for (const T& item : items) varying |= key(item) ^ key(items.front());
        const int width = std::clamp(static_cast<int>(std::bit_width(items.size())) + 1, 6, widest_digit);
        while (varying != 0) {
            const int shift = std::countr_zero(varying);
            const std::uint64_t mask = (varying >> shift) & ((std::uint64_t{1} << width) - 1);
            varying &= ~(mask << shift);
            pass(items, static_cast<std::size_t>(mask) + 1,
                 [&](const T& item) { return static_cast<std::size_t>((key(item) >> shift) & mask); });
        }
    }

private:
    template <class Digit>
    void pass(std::vector<T>& items, std::size_t values, Digit digit) {
        if (values > places_.capacity()) places_.reserve(std::bit_ceil(values));
        places_.assign(values, 0);
        for (const T& item : items) ++places_[digit(item)];
        std::uint32_t total = 0;
        for (std::uint32_t& place : places_) total += std::exchange(place, total);
        spare_.reserve(items.capacity());
        spare_.resize(items.size());
        for (const T& item : items) spare_[places_[digit(item)]++] = item;
        items.swap(spare_);
    }

    std::vector<T> spare_;
    std::vector<std::uint32_t> places_;
};

}  // namespace lockstep::detail
