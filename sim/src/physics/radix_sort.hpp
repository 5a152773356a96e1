#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lockstep::physics {

/// A stable sort by a 64-bit key, which allocates nothing once `spare` is large enough. It is a counting sort
/// on each byte from the lowest up, and skips a byte in which all keys agree, as most do in a pair of small
/// indexes.
template <class T, class Key>
void radix_sort(std::vector<T>& items, std::vector<T>& spare, Key key) {
    if (items.size() < 2) return;
    std::uint64_t varying = 0;
    for (const T& item : items) varying |= key(item) ^ key(items.front());
    for (int shift = 0; shift < 64; shift += 8) {
        if (((varying >> shift) & 0xFF) == 0) continue;
        const auto digit = [&](const T& item) { return static_cast<std::uint8_t>(key(item) >> shift); };
        std::array<std::uint32_t, 256> places{};
        for (const T& item : items) ++places[digit(item)];
        std::uint32_t total = 0;
        for (std::uint32_t& place : places) {
            total += place;
            place = total - place;
        }
        spare.reserve(items.capacity());
        spare.resize(items.size());
        for (const T& item : items) spare[places[digit(item)]++] = item;
        items.swap(spare);
    }
}

}  // namespace lockstep::physics
