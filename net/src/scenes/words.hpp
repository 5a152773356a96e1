#pragma once

/// Sends a value as the 32-bit words in which it differs from one that the other end has.

#include <array>
#include <bit>

#include <lockstep/sim/fields/varint.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net::detail {

/// `T` must be made of 32-bit numbers alone, or the bytes would depend on the machine.
template <class T>
    requires std::has_unique_object_representations_v<T>
using Words = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;

/// A mask of the words that differ, then each difference, with its sign in the lowest bit.
template <class T>
void put_change(Bytes& out, const T& known, const T& value) {
    const auto before = std::bit_cast<Words<T>>(known);
    const auto after = std::bit_cast<Words<T>>(value);
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < after.size(); ++i) mask |= std::uint64_t{before[i] != after[i]} << i;
    put_varint(out, mask);
    for (std::size_t i = 0; i < after.size(); ++i) {
        const std::uint32_t step = after[i] - before[i];
        if (step != 0) put_varint(out, step << 1 ^ (0U - (step >> 31)));
    }
}

template <class T>
T get_change(Source& source, const T& known) {
    auto words = std::bit_cast<Words<T>>(known);
    const std::uint64_t mask = get_varint(source);
    if (mask >> words.size() != 0) source.fail("a change is to a field that does not exist");
    for (std::size_t i = 0; i < words.size(); ++i) {
        if ((mask >> i & 1) == 0) continue;
        const auto step = get_varint<std::uint32_t>(source);
        words[i] += step >> 1 ^ (0U - (step & 1));
    }
    return std::bit_cast<T>(words);
}

/// An entity without its place in the scene's lists. What changes most comes first, for a short mask.
struct EntityWords {
    Pose pose;
    std::uint32_t states = 0;
    std::uint32_t bones = 0;
    /// The period, and the teleports above it.
    std::uint32_t timing = 0;
    Name look;
    Vec3 size;
    Entity id;

    friend bool operator==(const EntityWords&, const EntityWords&) = default;
};

inline EntityWords words_of(const SceneEntity& entity) {
    return {.pose = entity.pose,
            .states = entity.states.count,
            .bones = entity.bones.count,
            .timing = entity.period | std::uint32_t{entity.teleports} << 16,
            .look = entity.look,
            .size = entity.size,
            .id = entity.id};
}

template <class T>
T item_or_default(std::span<const T> items, std::size_t index) {
    return index < items.size() ? items[index] : T();
}

/// The steps that make the new list of entities, with a cursor in the old. Each is sent with a number.
enum class EntityStep : std::uint8_t {
    /// That many entities at the cursor are as they were.
    keep,
    /// The cursor moves to that index.
    seek,
    /// A change to the entity at the cursor follows.
    change,
    /// A change to a default entity follows.
    add,
};
inline constexpr int entity_step_bits = 2;

}  // namespace lockstep::net::detail
