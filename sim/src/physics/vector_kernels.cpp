// The kernels on Highway, which includes this file again for each set of instructions.
//
// Only its headers are used. Its library would choose the set, but loading that takes 5 ms in version 1.0.

#include <array>

#include <lockstep/sim/base/compiler.hpp>

#include "physics/kernels.hpp"

#ifdef LOCKSTEP_WITH_HIGHWAY

// The plain kernels serve in place of the narrower sets.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3 | HWY_EMU128 | HWY_SCALAR))
// Its assertions would need the library.
#define HWY_IS_DEBUG_BUILD 0
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/vector_kernels.cpp"
LOCKSTEP_BEGIN_INTRINSICS
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace lockstep::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int32_t> narrow;
constexpr hn::ScalableTag<std::int64_t> wide;
constexpr auto lanes = static_cast<std::uint32_t>(hn::MaxLanes(narrow));
using Narrow = hn::Vec<decltype(narrow)>;
using Wide = hn::Vec<decltype(wide)>;

/// A 64-bit number for each narrow lane, which takes two vectors.
struct Products {
    Wide even;
    Wide odd;
};

HWY_INLINE Narrow odd_lanes(Narrow all) { return hn::BitCast(narrow, hn::Shuffle2301(all)); }
HWY_INLINE Products product(Narrow a, Narrow b) {
    return {hn::MulEven(a, b), hn::MulEven(odd_lanes(a), odd_lanes(b))};
}
HWY_INLINE Products sum(Products a, Products b) { return {hn::Add(a.even, b.even), hn::Add(a.odd, b.odd)}; }
HWY_INLINE Products difference(Products a, Products b) {
    return {hn::Sub(a.even, b.even), hn::Sub(a.odd, b.odd)};
}
/// The high half of each, which has its sign.
HWY_INLINE Narrow high_halves(Products all) {
    return hn::OddEven(hn::BitCast(narrow, all.odd), odd_lanes(hn::BitCast(narrow, all.even)));
}

HWY_INLINE Narrow all_of(Raw value) { return hn::Set(narrow, static_cast<std::int32_t>(value)); }
HWY_INLINE Narrow offsets(const std::int32_t* coordinates, Narrow from) {
    return hn::Sub(hn::LoadU(narrow, coordinates), from);
}

HWY_INLINE Products squared_distances(const DiscArrays& discs, std::uint32_t at, Narrow x, Narrow y) {
    const Narrow dx = offsets(discs.x + at, x);
    const Narrow dy = offsets(discs.y + at, y);
    return sum(product(dx, dx), product(dy, dy));
}

/// A bit for each lane from `at` that is negative in `verdicts`, and whose disc is of `mask`.
HWY_INLINE std::uint32_t bits_of(const DiscArrays& discs, std::uint32_t at, Layers mask, Narrow verdicts) {
    const Narrow layers =
        hn::PromoteTo(narrow, hn::LoadU(hn::Rebind<Layers, decltype(narrow)>(), discs.layers + at));
    const Narrow wanted = hn::Neg(hn::And(layers, all_of(mask)));
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(narrow, hn::Lt(hn::And(wanted, verdicts), hn::Zero(narrow)), bytes.data());
    return bytes[0] | std::uint32_t{bytes[1]} << 8;
}

HWY_INLINE std::uint32_t only_within(Places places, std::uint32_t bits) {
    return bits & static_cast<std::uint32_t>((std::uint64_t{1} << (places.end - places.first)) - 1);
}

Pair* overlaps(const DiscArrays& given, std::span<const Scan> scans, Pair* out) {
    // A copy, which the compiler knows that no store changes.
    const DiscArrays discs = given;
    const Narrow lane_numbers = hn::Iota(narrow, 0);
    for (const auto [place, others] : scans) {
        const Narrow x = all_of(discs.x[place]);
        const Narrow y = all_of(discs.y[place]);
        const Narrow reach = all_of(discs.reach[place]);
        const Narrow own = all_of(discs.index[place]);
        std::uint32_t at = others.first;
        do {
            const Narrow reaches = hn::Add(hn::LoadU(narrow, discs.reach + at), reach);
            const Narrow gaps =
                high_halves(difference(squared_distances(discs, at, x, y), product(reaches, reaches)));
            const auto found =
                hn::Lt(hn::And(gaps, hn::Sub(lane_numbers, all_of(others.end - at))), hn::Zero(narrow));
            const Narrow other = hn::Compress(hn::LoadU(narrow, discs.index + at), found);
            hn::StoreInterleaved2(hn::Min(own, other), hn::Max(own, other), narrow,
                                  reinterpret_cast<std::int32_t*>(out));
            out += hn::CountTrue(narrow, found);
            at += lanes;
        } while (at < others.end);
    }
    return out;
}

std::uint32_t near(const DiscArrays& discs, Places places, Layers mask, Point centre, std::uint64_t limit) {
    const Wide beyond = hn::Set(wide, static_cast<std::int64_t>(limit + 1));
    std::uint32_t bits = 0;
    for (std::uint32_t at = places.first; at < places.end; at += lanes) {
        const Products squares = squared_distances(discs, at, all_of(centre.x), all_of(centre.y));
        bits |= bits_of(discs, at, mask, high_halves(difference(squares, {beyond, beyond})))
                << (at - places.first);
    }
    return only_within(places, bits);
}

std::uint32_t on_line(const DiscArrays& discs, Places places, Layers mask, const Segment& segment) {
    std::uint32_t bits = 0;
    for (std::uint32_t at = places.first; at < places.end; at += lanes) {
        const Narrow aside = high_halves(
            difference(product(offsets(discs.y + at, all_of(segment.from.y)), all_of(segment.unit.x)),
                       product(offsets(discs.x + at, all_of(segment.from.x)), all_of(segment.unit.y))));
        const Narrow allowed = hn::Add(hn::ShiftRight<2>(hn::LoadU(narrow, discs.reach + at)), all_of(3));
        bits |= bits_of(discs, at, mask, hn::Sub(hn::Abs(aside), allowed)) << (at - places.first);
    }
    return only_within(places, bits);
}

constexpr Kernels kernels{HWY_TARGET == HWY_AVX2 ? "AVX2" : "AVX-512", overlaps, near, on_line};

}  // namespace
}  // namespace lockstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
LOCKSTEP_END_INTRINSICS

#endif  // LOCKSTEP_WITH_HIGHWAY

#if !defined(LOCKSTEP_WITH_HIGHWAY) || HWY_ONCE
namespace lockstep::physics {

std::vector<Kernels> vector_kernels() {
    std::vector<Kernels> usable;
#ifdef LOCKSTEP_WITH_HIGHWAY
    if (!LOCKSTEP_CPU_HAS("avx2") || !LOCKSTEP_CPU_HAS("bmi2") || !LOCKSTEP_CPU_HAS("fma")) return usable;
#if HWY_TARGETS & HWY_AVX2
    usable.push_back(N_AVX2::kernels);
#endif
#if HWY_TARGETS & HWY_AVX3
    // The first processors with AVX-512 slow down to run it. They lack VBMI2.
    if (LOCKSTEP_CPU_HAS("avx512vbmi2")) usable.push_back(N_AVX3::kernels);
#endif
#endif
    return usable;
}

}  // namespace lockstep::physics
#endif
