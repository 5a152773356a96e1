#pragma once

/// The world that the storage benchmarks share: entities of 64 bytes in three elements.

#include <lockstep/sim/world.hpp>

#include "support/compare.hpp"

namespace lockstep::bench {

struct Position {
    Vec3 metres;
    LOCKSTEP_FIELDS(metres)
};

struct Velocity {
    Vec3 metres_per_tick;
    LOCKSTEP_FIELDS(metres_per_tick)
};

struct Payload {
    std::array<std::int32_t, 10> words{};
    LOCKSTEP_FIELDS(words)
};

static_assert(sizeof(Position) + sizeof(Velocity) + sizeof(Payload) == 64);

inline Position first_position(std::int32_t number) { return {{number % 1000, number / 1000, 0}}; }
inline constexpr Velocity drift{{0.001_fx, -0.001_fx, 0}};

inline Entity spawn_mover(World& world, std::int32_t number) {
    return world.spawn(first_position(number), drift, Payload{{number}});
}

inline void move_all(World& world) {
    world.each<Position, const Velocity>(
        [](Position& position, const Velocity& velocity) { position.metres += velocity.metres_per_tick; });
}

/// `count` entities, and one system.
inline std::unique_ptr<World> movers(std::int64_t count, const Rules::Function& system = move_all) {
    Rules rules;
    rules.element<Position>("Position");
    rules.element<Velocity>("Velocity");
    rules.element<Payload>("Payload");
    rules.start([count](World& world) {
        for (std::int32_t number = 0; number < count; ++number) spawn_mover(world, number);
    });
    rules.system("work", system);
    return std::make_unique<World>(std::move(rules), Setup());
}

inline Bytes saved(const World& world) {
    Bytes state;
    world.save(state);
    return state;
}

inline void world_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Iterations(101);
}

}  // namespace lockstep::bench
