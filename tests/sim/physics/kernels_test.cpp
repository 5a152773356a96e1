#include "physics/kernels.hpp"

#include <numeric>

#include <lockstep/sim/random/random.hpp>

#include "physics/contacts.hpp"
#include "support/property.hpp"

namespace lockstep::physics {
namespace {

/// Discs on a lattice of any scale, so that many touch exactly, and some lie a world apart.
struct LatticeDiscs {
    static constexpr std::uint32_t count = 80;

    explicit LatticeDiscs(std::uint64_t seed) : random(seed, "discs"), step(1 << random.below(28)) {
        for (std::uint32_t place = 0; place < count + DiscArrays::padding; ++place) {
            x.push_back(coordinate());
            y.push_back(coordinate());
            reach.push_back(random.between(0, 3) * step + random.between(0, 1));
            index.push_back(random.between(0, 4'000'000));
            layers.push_back(static_cast<Layers>(1U << random.below(16)));
        }
    }

    std::int32_t coordinate() { return random.between(-7, 7) * step; }
    DiscArrays arrays() const { return {x.data(), y.data(), reach.data(), index.data(), layers.data()}; }
    Places places(std::uint32_t most) {
        const std::uint32_t first = random.below(count);
        return {first, std::min(first + 1 + random.below(most), count)};
    }

    Random random;
    std::int32_t step;
    std::vector<std::int32_t> x, y, reach, index;
    std::vector<Layers> layers;
};

std::vector<std::uint32_t> overlaps_by(const Kernels& kernels, const DiscArrays& discs, const Scan& scan) {
    std::vector<Pair> pairs(LatticeDiscs::count + DiscArrays::padding);
    const Pair* end = kernels.overlaps(discs, {&scan, 1}, pairs.data());
    std::vector<std::uint32_t> indexes;
    for (const Pair* pair = pairs.data(); pair != end; ++pair)
        indexes.insert(indexes.end(), {pair->first, pair->second});
    return indexes;
}

TEST(PhysicsKernels, EachSetOfInstructionsGivesThePlainAnswers) {
    const std::vector<Kernels> all = usable_kernels();
    if (all.size() == 1) GTEST_SKIP() << "this build or processor has only the plain kernels";
    for (const Kernels& kernels : std::span(all).subspan(1)) {
        EXPECT_TRUE(test::holds([&](std::uint64_t seed) {
            LatticeDiscs discs(seed);
            const DiscArrays arrays = discs.arrays();
            const Scan scan{discs.random.below(LatticeDiscs::count), discs.places(LatticeDiscs::count)};
            RC_ASSERT(overlaps_by(kernels, arrays, scan) == overlaps_by(all[0], arrays, scan));

            const Places places = discs.places(Kernels::most_places);
            const auto mask = static_cast<Layers>(discs.random.below(1U << 16));
            const Point from{discs.coordinate(), discs.coordinate()};
            const std::uint64_t limit = squared(2 * Raw{discs.coordinate()});
            RC_ASSERT(kernels.near(arrays, places, mask, from, limit) ==
                      all[0].near(arrays, places, mask, from, limit));
            const Segment line{from, polar({discs.coordinate(), discs.coordinate()}).unit};
            RC_ASSERT(kernels.on_line(arrays, places, mask, line) ==
                      all[0].on_line(arrays, places, mask, line));
        })) << kernels.name;
    }
}

TEST(PhysicsKernels, SpreadingContactsChangesNoMove) {
    EXPECT_TRUE(test::holds(
        [](std::uint64_t seed) {
            Random random(seed, "contacts");
            std::vector<Vec2> moves(1 + random.below(1U << random.below(10)));
            const auto mover = [&] { return random.below(static_cast<std::uint32_t>(moves.size())); };
            std::vector<Contact> contacts(random.below(1000));
            for (Contact& contact : contacts) {
                contact = {.mover = mover(),
                           .other = mover(),
                           .normal = narrowed(polar(widened(direction(random.angle()))).unit),
                           .gap = random.between(-9000, 9000),
                           .share = unit_one / 2};
                contact.with_obstacle = contact.mover == contact.other;
            }
            std::vector<Vec2> expected = moves;
            solve_contacts(expected, contacts);
            std::vector<std::uint8_t> depths(moves.size());
            spread_contacts(contacts, depths);
            solve_contacts(moves, contacts);
            RC_ASSERT((moves == expected));
            RC_ASSERT(std::accumulate(depths.begin(), depths.end(), 0) == 0);
        },
        100));
}

}  // namespace
}  // namespace lockstep::physics
