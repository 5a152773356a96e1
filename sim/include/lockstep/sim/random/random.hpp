#pragma once

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/list.hpp>
#include <lockstep/sim/random/draws.hpp>
#include <lockstep/sim/random/philox.hpp>

namespace lockstep {

/// What a seed and a stream's name come to. Different keys give unrelated numbers.
struct StreamKey {
    std::uint32_t low = 0;
    std::uint32_t high = 0;

    friend constexpr bool operator==(StreamKey, StreamKey) = default;

    LOCKSTEP_FIELDS(low, high)
};

namespace detail {

/// The bit of a Philox key that is set for sequential streams and clear for keyed draws, so that the two
/// never read the same block.
inline constexpr std::uint32_t sequential_key_bit = 1U << 31;

}  // namespace detail

/// The key of the stream with this name in the match with this seed.
constexpr StreamKey stream_key(std::uint64_t seed, Name stream) {
    const PhiloxBlock block = philox(
        {stream.id(), 0, 0, 0}, {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)});
    return {block[0], block[1]};
}

/// 32 random bits that depend on the arguments alone, so entities may draw in any order or on any thread.
constexpr std::uint32_t keyed_draw(StreamKey key, Tick tick, Entity entity, std::uint32_t draw_number) {
    return philox({draw_number, tick, entity.index, entity.generation},
                  {key.low, key.high & ~detail::sequential_key_bit})[0];
}

/// A named sequence of random numbers to keep in a game's state. It is plain data without padding.
class Random : public Draws<Random> {
public:
    constexpr Random() = default;
    /// Sequences that differ only in `instance` are unrelated; use it to give each player or unit its own.
    constexpr Random(std::uint64_t seed, Label stream, std::uint32_t instance = 0)
        : stream_(stream.name), instance_(instance), key_(stream_key(seed, stream.name)) {
        if (detail::Witness* witness = detail::current_witness()) witness->named(stream);
    }

    constexpr Name stream() const { return stream_; }
    /// How many 32-bit words have been drawn.
    constexpr std::uint64_t draws() const { return draws_; }

    friend constexpr bool operator==(const Random& a, const Random& b) {
        return a.stream_ == b.stream_ && a.instance_ == b.instance_ && a.key_ == b.key_ &&
               a.draws_ == b.draws_;
    }

    /// As `LOCKSTEP_FIELDS` has it.
    void lockstep_fixed_list() const {}
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("stream", stream_);
        archive& boost::serialization::make_nvp("instance", instance_);
        archive& boost::serialization::make_nvp("key", key_);
        archive& boost::serialization::make_nvp("draws", draws_);
    }

private:
    friend Draws<Random>;

    constexpr std::uint32_t generate() {
        const std::uint64_t position = draws_++;
        return philox({static_cast<std::uint32_t>(position), static_cast<std::uint32_t>(position >> 32),
                       instance_, stream_.id()},
                      {key_.low, key_.high | detail::sequential_key_bit})[0];
    }

    static constexpr Entity entity() { return {}; }

    Name stream_;
    std::uint32_t instance_ = 0;
    StreamKey key_;
    std::uint64_t draws_ = 0;
};

}  // namespace lockstep
