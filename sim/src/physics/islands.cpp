#include "physics/islands.hpp"

#include <numeric>

#include "base/heap_sort.hpp"
#include "base/room.hpp"

namespace lockstep::physics {

// Rem's union-find with splicing. It climbs from whichever side has the higher link, and hangs what it passes
// on the other side's, so the trees stay flat.
void Islands::join(Pair pair) {
    for (auto [low, high] = pair; links_[low] != links_[high];) {
        if (links_[low] > links_[high]) std::swap(low, high);
        const std::uint32_t next = std::exchange(links_[high], links_[low]);
        if (next == high) return;
        high = next;
    }
}

void Islands::divide(std::span<const PartResult<PairList>> lists, std::size_t movers, std::uint32_t groups) {
    std::size_t count = 0;
    for (const auto& [list] : lists) count += list.all().size();
    lists.front().value.expect_room_for(count);
    detail::resize_with_room(pairs_, count);
    detail::resize_with_room(links_, movers);
    detail::resize_with_room(places_, movers);
    std::iota(links_.begin(), links_.end(), 0U);
    std::fill(places_.begin(), places_.end(), 0U);
    for (const auto& [list] : lists) {
        for (const Pair pair : list.all()) {
            ++places_[pair.first];
            if (groups > 1) join(pair);
        }
    }

    // An island goes by its lowest mover, so a group's movers lie together in memory if neighbours do. This
    // is also a counting sort, by group and then by first mover.
    const std::uint64_t groups_per_mover = (std::uint64_t{groups} << 32) / (movers + 1);
    std::uint32_t group = 0;
    std::uint32_t size = 0;
    std::fill_n(starts_.begin(), groups + 1, 0U);
    for (std::uint32_t mover = 0; mover < movers; ++mover) {
        const std::uint32_t link = links_[mover];
        const auto own =
            link == mover ? static_cast<std::uint32_t>((mover * groups_per_mover) >> 32) : links_[link];
        if (own != group) {
            starts_[std::exchange(group, own)] = size;
            size = starts_[own];
        }
        links_[mover] = own;
        size += std::exchange(places_[mover], size);
    }
    starts_[group] = size;
    std::exclusive_scan(starts_.begin(), starts_.begin() + groups + 1, starts_.begin(), 0U);
    for (const auto& [list] : lists) {
        for (const Pair pair : list.all()) pairs_[starts_[links_[pair.first]] + places_[pair.first]++] = pair;
    }
}

// A mover seldom has more than a few pairs, which an insertion sort suits. A pile would make that quadratic.
std::span<const Pair> Islands::sorted_pairs(std::uint32_t group) {
    constexpr std::size_t most_shifts_per_pair = 8;
    const std::span<Pair> pairs = std::span(pairs_).subspan(starts_[group], pair_count(group));
    std::size_t shifts = 0;
    for (std::size_t at = 1; at < pairs.size(); ++at) {
        for (std::size_t to = at; to > 0 && pairs[to].key() < pairs[to - 1].key(); --to, ++shifts)
            std::swap(pairs[to], pairs[to - 1]);
        if (shifts > most_shifts_per_pair * pairs.size()) {
            detail::heap_sort(pairs, [](Pair pair) { return pair.key(); });
            break;
        }
    }
    return pairs;
}

}  // namespace lockstep::physics
