#pragma once

#include <cstddef>
#include <span>
#include <utility>

namespace lockstep::detail {

/// A sort that needs no memory. No two keys tie, so there is only one result.
template <class T, class Key>
void heap_sort(std::span<T> items, Key key) {
    const auto sink = [&](std::size_t at, std::size_t end) {
        for (std::size_t child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
            if (child + 1 < end && key(items[child]) < key(items[child + 1])) ++child;
            if (key(items[child]) < key(items[at])) return;
            std::swap(items[at], items[child]);
        }
    };
    for (std::size_t at = items.size() / 2; at > 0; --at) sink(at - 1, items.size());
    for (std::size_t end = items.size(); end > 1; --end) {
        std::swap(items[0], items[end - 1]);
        sink(0, end - 1);
    }
}

}  // namespace lockstep::detail
