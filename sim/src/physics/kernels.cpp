#include "physics/kernels.hpp"

namespace lockstep::physics {
namespace {

Point centre_at(const DiscArrays& discs, std::uint32_t place) { return {discs.x[place], discs.y[place]}; }

// Which discs overlap cannot be foreseen, so each pair is written, and kept or not without a branch.
Pair* plain_overlaps(const DiscArrays& discs, std::span<const Scan> scans, Pair* out) {
    for (const auto& [place, others] : scans) {
        const Point centre = centre_at(discs, place);
        const Raw reach = discs.reach[place];
        const auto own = static_cast<std::uint32_t>(discs.index[place]);
        for (std::uint32_t at = others.first; at < others.end; ++at) {
            const auto other = static_cast<std::uint32_t>(discs.index[at]);
            *out = {std::min(own, other), std::max(own, other)};
            out += squared(centre_at(discs, at) - centre) < squared(reach + discs.reach[at]) ? 1 : 0;
        }
    }
    return out;
}

template <class Test>
std::uint32_t plain_bits(const DiscArrays& discs, Places places, Layers mask, Test test) {
    std::uint32_t bits = 0;
    for (std::uint32_t at = places.first; at < places.end; ++at) {
        if ((discs.layers[at] & mask) != 0) bits |= (test(at) ? 1U : 0U) << (at - places.first);
    }
    return bits;
}

std::uint32_t plain_near(const DiscArrays& discs, Places places, Layers mask, Point centre,
                         std::uint64_t limit) {
    return plain_bits(discs, places, mask,
                      [&](std::uint32_t at) { return squared(centre_at(discs, at) - centre) <= limit; });
}

// The high half of the product is a quarter of the distance from the line, rounded down.
std::uint32_t plain_on_line(const DiscArrays& discs, Places places, Layers mask, const Segment& segment) {
    return plain_bits(discs, places, mask, [&](std::uint32_t at) {
        const Point offset = centre_at(discs, at) - segment.from;
        return std::abs((offset.y * segment.unit.x - offset.x * segment.unit.y) >> 32) <
               (discs.reach[at] >> 2) + 3;
    });
}

}  // namespace

std::vector<Kernels> usable_kernels() {
    std::vector<Kernels> usable = vector_kernels();
    usable.insert(usable.begin(), {"plain", plain_overlaps, plain_near, plain_on_line});
    return usable;
}

}  // namespace lockstep::physics
