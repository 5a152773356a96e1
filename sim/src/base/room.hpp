#pragma once

#include <cstddef>
#include <vector>

namespace lockstep::detail {

/// Leaves a little to spare, so that sizes that waver from tick to tick stop allocating, where doubling would
/// waste much.
template <class T>
void make_room(std::vector<T>& items, std::size_t size) {
    if (size <= items.capacity()) return;
    // With nothing to keep, the old block need not outlast the making of the new.
    if (items.empty()) items.shrink_to_fit();
    items.reserve(size + size / 16 + 16);
}

template <class T>
void resize_with_room(std::vector<T>& items, std::size_t size) {
    make_room(items, size);
    items.resize(size);
}

}  // namespace lockstep::detail
