#include "physics/pairs.hpp"

#include <string>

#include <lockstep/sim/base/error.hpp>

#include "base/room.hpp"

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

void PairList::expect_room_for(std::size_t count) const {
    if (count > limit_) {
        throw Error("physics: more than " + std::to_string(limit_) +
                    " pairs of colliders are close enough to meet in one step; spread the bodies out or slow "
                    "them down");
    }
}

void PairList::make_room(std::size_t more) {
    expect_room_for(count_);
    if (count_ + more > pairs_.size()) detail::resize_with_room(pairs_, count_ + more + count_ / 8);
}

void PairList::add(Pair pair) {
    make_room(1);
    pairs_[count_++] = pair;
}

// Each disc is tested against those after it in its own row, and those near it in the rows above. The rows
// below have already tested against it, so each pair is found once.
void PairList::add_overlaps_within(const Kernels& kernels, const Grid& grid, std::size_t first,
                                   std::size_t last) {
    const DiscArrays discs = grid.arrays();
    const Bands::Finder columns = grid.columns().finder();
    const std::uint32_t width = grid.columns().count();
    const Raw reach = grid.reach();
    const Bands& rows = grid.rows();
    // The kernel takes many scans at a time. Those that are not needed are dropped without a branch.
    std::array<Scan, 128> scans;
    std::size_t waiting = 0;
    std::size_t tests = 0;
    const auto flush = [&](std::size_t count, std::size_t most_pairs) {
        make_room(most_pairs + DiscArrays::padding);
        const Pair* end = kernels.overlaps(discs, {scans.data(), count}, pairs_.data() + count_);
        count_ = static_cast<std::size_t>(end - pairs_.data());
    };
    const auto scan = [&](std::uint32_t place, Places others) {
        scans[waiting] = {place, others};
        waiting += others.first != others.end ? 1 : 0;
        tests += others.end - others.first;
        if (waiting == scans.size()) flush(std::exchange(waiting, 0), std::exchange(tests, 0));
    };
    if (first == last) return;
    for (std::uint32_t row = rows.at(discs.y[first]); row < rows.count() && *grid.starts(row) < last; ++row) {
        const std::uint32_t* cells = grid.starts(row);
        const std::uint32_t begin = std::max(cells[0], static_cast<std::uint32_t>(first));
        const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(cells[width], last));
        for (std::uint32_t at = begin; at < end; ++at)
            scan(at, {at + 1, cells[columns.at(discs.x[at] + reach + discs.reach[at]) + 1]});
        const std::uint32_t last_row = rows.at(rows.edge(row + 1) + 2 * reach);
        for (std::uint32_t above = row + 1; above <= last_row; ++above) {
            const std::uint32_t* others = grid.starts(above);
            const Raw edge = rows.edge(above);
            for (std::uint32_t at = begin; at < end; ++at) {
                const Raw margin = discs.reach[at] + reach;
                const std::uint32_t left = others[columns.at(discs.x[at] - margin)];
                const std::uint32_t right = others[columns.at(discs.x[at] + margin) + 1];
                scan(at, {left, discs.y[at] + margin > edge ? right : left});
            }
        }
    }
    flush(waiting, tests);
}

void PairList::add_overlaps_across(const Grids& grids) {
    const std::span<const Grid> levels = grids.used();
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const Grid& finer : levels.first(level)) {
            for (std::uint32_t place = 0; place < levels[level].size(); ++place) {
                const Disc large = levels[level].disc(place);
                finer.around(large.centre(), large.reach + finer.reach(), [&](const Disc& small) {
                    if (discs_overlap(large, small))
                        add({std::min(large.index, small.index), std::max(large.index, small.index)});
                });
            }
        }
    }
}

void PairList::sort() {
    make_room(0);
    pairs_.resize(count_);
    sort_(pairs_, [](Pair pair) { return pair.key(); });
}

}  // namespace lockstep::physics
