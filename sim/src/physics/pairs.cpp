#include "physics/pairs.hpp"

#include <string>

#include <lockstep/sim/base/error.hpp>

#include "physics/radix_sort.hpp"

namespace lockstep::physics {
namespace {

bool discs_overlap(const Disc& a, const Disc& b) {
    return squared(a.centre() - b.centre()) < squared(Raw{a.reach} + b.reach);
}

}  // namespace

void PairList::reset(std::size_t bodies) {
    count_ = 0;
    // The pairs of a pile grow as its square. This allows about 2,000 bodies on one spot, and makes more an
    // error and not a step that runs out of memory.
    limit_ = 2'000'000 + 16 * bodies;
}

void PairList::make_room(std::size_t more) {
    if (count_ > limit_) {
        throw Error("physics: more than " + std::to_string(limit_) +
                    " pairs of colliders are close enough to meet in one step; spread the bodies out or slow "
                    "them down");
    }
    if (count_ + more > pairs_.size()) pairs_.resize(count_ + more + count_ / 8);
}

void PairList::add(Pair pair) {
    make_room(1);
    pairs_[count_++] = pair;
}

void PairList::add(std::span<const Pair> pairs) {
    make_room(pairs.size());
    std::copy(pairs.begin(), pairs.end(), pairs_.data() + count_);
    count_ += pairs.size();
}

// Each disc is tested against those after it in its own row, and those near it in the rows above. The rows
// below have already tested against it, so each pair is found once.
void PairList::add_overlaps_within(const Grid& grid, std::size_t first, std::size_t last) {
    const Disc* const discs = grid.discs().data();
    const Bands& columns = grid.columns();
    const Bands& rows = grid.rows();
    // Runs are short and uneven, so testing a fixed number without branches beats a loop that ends on time.
    const auto scan = [&](const Disc disc, std::uint32_t at, std::uint32_t end) {
        do {
            if (count_ + Grid::padding > pairs_.size()) make_room(Grid::padding);
            Pair* out = pairs_.data() + count_;
            for (std::uint32_t lane = 0; lane < Grid::padding; ++lane, ++at) {
                *out = {disc.index, discs[at].index};
                out +=
                    static_cast<unsigned>(at < end) & static_cast<unsigned>(discs_overlap(disc, discs[at]));
            }
            count_ = static_cast<std::size_t>(out - pairs_.data());
        } while (at < end);
    };
    if (first == last) return;
    for (std::uint32_t row = rows.holding(discs[first].y); row < rows.count() && *grid.starts(row) < last;
         ++row) {
        const std::uint32_t* cells = grid.starts(row);
        const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(cells[columns.count()], last));
        const std::uint32_t last_row = rows.at(rows.edge(row + 1) + 2 * grid.reach());
        for (std::uint32_t at = std::max(cells[0], static_cast<std::uint32_t>(first)); at < end; ++at) {
            const Disc disc = discs[at];
            const Raw margin = disc.reach + grid.reach();
            const std::uint32_t left = columns.at(disc.x - margin);
            const std::uint32_t right = columns.at(disc.x + margin) + 1;
            scan(disc, at + 1, cells[right]);
            for (std::uint32_t above = row + 1; above <= last_row; ++above)
                scan(disc, grid.starts(above)[left], grid.starts(above)[right]);
        }
    }
}

void PairList::add_overlaps_across(const Grids& grids) {
    const std::span<const Grid> levels = grids.used();
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const Grid& finer : levels.first(level)) {
            for (const Disc& large : levels[level].discs()) {
                finer.around(large.centre(), large.reach + finer.reach(), [&](const Disc& small) {
                    if (discs_overlap(large, small)) add({large.index, small.index});
                });
            }
        }
    }
}

void PairList::order_ends() {
    for (Pair& pair : std::span(pairs_.data(), count_))
        pair = {std::min(pair.first, pair.second), std::max(pair.first, pair.second)};
}

void PairList::sort() {
    make_room(0);
    pairs_.resize(count_);
    radix_sort(pairs_, spare_, [](Pair pair) { return std::uint64_t{pair.first} << 32 | pair.second; });
}

}  // namespace lockstep::physics
