#include <cstring>

#include "sim/movers.hpp"
#include "support/xxh3.hpp"

#ifdef LOCKSTEP_HAS_ENTT
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#endif

namespace lockstep::bench {
namespace {

#ifdef LOCKSTEP_HAS_ENTT

/// The same entities in EnTT. Its storages are looked up once, and its archives copy whole elements to and
/// from memory that is already there, with no checks.
struct EnttMovers {
    explicit EnttMovers(std::int64_t count) : bytes(count * 80 + 64) {
        ids.reserve(count);
        for (std::int32_t number = 0; number < count; ++number) ids.push_back(spawn(number));
    }

    entt::entity spawn(std::int32_t number) {
        const entt::entity id = registry.create();
        positions.emplace(id, first_position(number));
        velocities.emplace(id, drift);
        payloads.emplace(id, Payload{{number}});
        return id;
    }

    ByteView save() {
        std::uint8_t* next = bytes.data();
        auto archive = [&](const auto& value) {
            std::memcpy(next, &value, sizeof(value));
            next += sizeof(value);
        };
        entt::snapshot(registry)
            .get<entt::entity>(archive)
            .get<Position>(archive)
            .get<Velocity>(archive)
            .get<Payload>(archive);
        return {bytes.data(), next};
    }

    Hash hash() {
        const ByteView state = save();
        return XXH3_64bits(state.data(), state.size());
    }

    /// The loader needs an empty registry. Clearing each storage keeps its memory.
    void restore() {
        positions.clear();
        velocities.clear();
        payloads.clear();
        registry.storage<entt::entity>().clear();
        const std::uint8_t* next = bytes.data();
        auto archive = [&](auto& value) {
            std::memcpy(static_cast<void*>(&value), next, sizeof(value));
            next += sizeof(value);
        };
        entt::snapshot_loader(registry)
            .get<entt::entity>(archive)
            .get<Position>(archive)
            .get<Velocity>(archive)
            .get<Payload>(archive);
    }

    entt::registry registry;
    entt::storage_for_t<Position>& positions = registry.storage<Position>();
    entt::storage_for_t<Velocity>& velocities = registry.storage<Velocity>();
    entt::storage_for_t<Payload>& payloads = registry.storage<Payload>();
    std::vector<entt::entity> ids;
    Bytes bytes;
};

void hash_vs_entt(benchmark::State& state) {
    const auto world = movers(state.range(0));
    EnttMovers peer(state.range(0));
    compare(
        state, [&] { benchmark::DoNotOptimize(world->hash()); },
        [&] { benchmark::DoNotOptimize(peer.hash()); });
}

void save_vs_entt(benchmark::State& state) {
    const auto world = movers(state.range(0));
    EnttMovers peer(state.range(0));
    Bytes out;
    compare(state, [&] { world->save(out); }, [&] { benchmark::DoNotOptimize(peer.save()); });
}

void restore_vs_entt(benchmark::State& state) {
    const auto world = movers(state.range(0));
    const Bytes bytes = saved(*world);
    EnttMovers peer(state.range(0));
    const Hash before = peer.hash();
    compare(state, [&] { world->restore(bytes); }, [&] { peer.restore(); });
    if (peer.hash() != before) return state.SkipWithError("EnTT restored another state");
}

void move_vs_entt_group(benchmark::State& state) {
    const auto world = movers(state.range(0));
    EnttMovers peer(state.range(0));
    const auto group = peer.registry.group<Position, Velocity>();
    const TickInput input;
    compare(
        state, [&] { world->step(input); },
        [&] {
            group.each([](Position& position, const Velocity& velocity) {
                position.metres += velocity.metres_per_tick;
            });
        });
    at_most(state, "ratio", 1);
}

/// Calls `replace` on a hundredth of `ids`, scattered by a prime stride that goes on from `cursor`.
template <class Id, class Replace>
void replace_a_hundredth(std::vector<Id>& ids, std::size_t& cursor, Replace replace) {
    for (std::size_t left = ids.size() / 100; left != 0; --left) {
        cursor += 7919;
        if (cursor >= ids.size()) cursor -= ids.size();
        ids[cursor] = replace(ids[cursor]);
    }
}

void spawn_and_destroy_vs_entt_group(benchmark::State& state) {
    std::vector<Entity> ids;
    std::size_t our_cursor = 0;
    const auto world = movers(state.range(0), [&](World& changed) {
        replace_a_hundredth(ids, our_cursor, [&](Entity id) {
            changed.destroy(id);
            return spawn_mover(changed, 0);
        });
    });
    world->each<>([&](Entity id) { ids.push_back(id); });
    EnttMovers peer(state.range(0));
    const auto group = peer.registry.group<Position, Velocity>();
    std::size_t peer_cursor = 0;
    const TickInput input;
    compare(
        state, [&] { world->step(input); },
        [&] {
            replace_a_hundredth(peer.ids, peer_cursor, [&](entt::entity id) {
                peer.registry.destroy(id);
                return peer.spawn(0);
            });
        });
    if (world->count<Position>() != group.size()) return state.SkipWithError("the populations differ");
    at_most(state, "ratio", 1);
}

#else

void hash_vs_entt(benchmark::State& state) { skip(state, "EnTT is absent"); }
void save_vs_entt(benchmark::State& state) { skip(state, "EnTT is absent"); }
void restore_vs_entt(benchmark::State& state) { skip(state, "EnTT is absent"); }
void move_vs_entt_group(benchmark::State& state) { skip(state, "EnTT is absent"); }
void spawn_and_destroy_vs_entt_group(benchmark::State& state) { skip(state, "EnTT is absent"); }

#endif

BENCHMARK(hash_vs_entt)->Apply(world_sizes);
BENCHMARK(save_vs_entt)->Apply(world_sizes);
BENCHMARK(restore_vs_entt)->Apply(world_sizes);
BENCHMARK(move_vs_entt_group)->Apply(world_sizes);
BENCHMARK(spawn_and_destroy_vs_entt_group)->Apply(world_sizes);

}  // namespace
}  // namespace lockstep::bench
