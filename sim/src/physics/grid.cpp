#include "physics/grid.hpp"

#include <numeric>

#include "base/room.hpp"

namespace lockstep::physics {

namespace {

Extent extent_of(std::span<const Disc> discs) {
    Extent extent{discs.front(), discs.front()};
    auto& [low, high] = extent;
    for (const Disc& disc : discs) {
        low.x = std::min(low.x, disc.x);
        low.y = std::min(low.y, disc.y);
        high.x = std::max(high.x, disc.x);
        high.y = std::max(high.y, disc.y);
        high.reach = std::max(high.reach, disc.reach);
    }
    return extent;
}

}  // namespace

void Bands::cover(Raw low, Raw high, int shift, std::size_t most_slots) {
    low_ = low;
    high_ = high;
    shift_ = shift;
    while (((high - low) >> shift_) >= static_cast<Raw>(most_slots)) ++shift_;
    detail::make_room(band_of_slot_, slot(high) + 1);
    band_of_slot_.assign(slot(high) + 1, 0);
}

std::uint32_t Bands::marked() const {
    return std::accumulate(band_of_slot_.begin(), band_of_slot_.end(), 0U);
}

void Bands::cut(std::uint32_t group) {
    detail::make_room(edges_, band_of_slot_.size() + 1);
    edges_.clear();
    std::uint32_t room = 0;
    for (std::uint32_t at = 0; at < slots(); ++at) {
        if (band_of_slot_[at] != 0) {
            if (room == 0) {
                edges_.push_back(low_ + (Raw{at} << shift_));
                room = group;
            }
            --room;
        }
        band_of_slot_[at] = static_cast<std::uint32_t>(edges_.size() - 1);
    }
    edges_.push_back(high_ + 1);
}

void Grid::cut_bands(std::span<const Disc> discs, const Extent& extent, int shift) {
    const auto& [low, high] = extent;
    reach_ = high.reach;

    // About four cells to a disc at most, so that building takes time in proportion to the discs and not to
    // the area. If the whole area needs more, only the rows and columns that hold something are kept, and if
    // that is still too many, neighbours are merged in groups.
    const std::size_t most_cells = 4 * discs.size() + 16;
    columns_.cover(low.x, high.x, shift - 1, most_cells);
    rows_.cover(low.y, high.y, shift, most_cells);
    if (std::uint64_t{columns_.slots()} * rows_.slots() <= most_cells) {
        columns_.mark_all();
        rows_.mark_all();
    } else {
        for (const Disc& disc : discs) {
            columns_.mark(disc.x);
            rows_.mark(disc.y);
        }
    }
    const std::uint64_t wide = columns_.marked();
    const std::uint64_t tall = rows_.marked();
    std::uint32_t group = 1;
    while ((wide / group) * (tall / group) > most_cells) ++group;
    columns_.cut(group);
    rows_.cut(group);
}

void Grid::build(std::span<const Disc> discs, const Extent& extent, int shift) {
    cut_bands(discs, extent, shift);
    const std::uint32_t width = columns_.count();
    const std::size_t cells = std::size_t{width} * rows_.count();
    const auto cell = [width, rows = rows_.finder(), columns = columns_.finder()](const Disc& disc) {
        return rows.holding(disc.y) * width + columns.holding(disc.x);
    };

    // A counting sort. The sums give the end of each cell, and filling it from the back leaves its start.
    detail::make_room(starts_, cells + 1);
    starts_.assign(cells + 1, 0);
    for (const Disc& disc : discs) ++starts_[cell(disc)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    size_ = static_cast<std::uint32_t>(discs.size());
    const std::size_t stride = discs.size() + DiscArrays::padding;
    detail::resize_with_room(memory_, 4 * stride);
    std::int32_t* const x = memory_.data();
    arrays_ = {x, x + stride, x + 2 * stride, x + 3 * stride};
    for (const Disc disc : discs) {
        std::int32_t* const place = x + --starts_[cell(disc)];
        place[0] = disc.x;
        place[stride] = disc.y;
        place[2 * stride] = disc.reach;
        place[3 * stride] = static_cast<std::int32_t>(disc.index);
    }
}

Grids::Grids(Fixed cell_size) : shift_(31 - std::countl_zero(static_cast<std::uint32_t>(cell_size.raw()))) {}

void Grids::build(std::span<Disc> discs) {
    used_ = 0;
    for (std::size_t level = 0; !discs.empty(); ++level) {
        const int shift = shift_ + 2 * static_cast<int>(level);
        const Raw largest = level + 1 < grids_.size() ? Raw{1} << (shift - 1) : INT32_MAX;
        const Extent extent = extent_of(discs);
        if (extent.high.reach <= largest) return grids_[used_++].build(discs, extent, shift);
        std::size_t count = discs.size();
        for (std::size_t at = 0; at < count;) {
            if (discs[at].reach <= largest) {
                ++at;
            } else {
                std::swap(discs[at], discs[--count]);
            }
        }
        if (count != 0) grids_[used_++].build(discs.first(count), extent_of(discs.first(count)), shift);
        discs = discs.subspan(count);
    }
}

}  // namespace lockstep::physics
