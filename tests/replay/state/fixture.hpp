#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/snapshot.hpp>

namespace lockstep::test {

enum class Stance : std::uint8_t { standing, prone };
LOCKSTEP_ENUM(Stance, standing, prone)

/// A field of every kind but `entities`.
struct EveryKind {
    bool alive = true;
    std::int8_t small = -3;
    std::uint64_t large = UINT64_MAX;
    float single = 0.1F;
    double wide = -0.0;
    Fixed speed = Fixed::from_raw(0x18000);
    Angle facing = Angle::from_raw(0x4000);
    Name look = "barrel";
    Entity target{118, 2};
    Stance stance = Stance::prone;
    std::string title = "a\"b";
    std::array<std::int16_t, 2> pair{1, 2};
    std::vector<std::int32_t> list{7};
    std::map<std::string, std::int32_t> scores{{"red", 1}};
    std::optional<std::int32_t> timer;
    std::variant<std::int32_t, std::string> order = 4;

    LOCKSTEP_FIELDS(alive, small, large, single, wide, speed, facing, look, target, stance, title, pair, list,
                    scores, timer, order)
};

template <class State>
Snapshot snapshot_from(const State& state) {
    NameTable names;
    names.add("barrel");
    return {0, schema_of(state, names), to_bytes(state)};
}

/// Entities that share elements. Each element is a record of one `value`, the same for all rows.
struct EntityTable {
    std::vector<Entity> ids;
    std::map<std::string, std::int32_t> elements;
};

inline Snapshot world_from(const std::vector<EntityTable>& tables,
                           const std::vector<std::string>& declared = {"Health", "Weapon"}) {
    SchemaBuilder builder;
    const TypeId element = builder.add(Type{.members = {{"value", builder.add(Kind::i32)}}});
    Type world{.kind = Kind::entities};
    for (const std::string& name : declared) world.members.push_back({name, element});
    const TypeId root = builder.add(world);

    Snapshot snapshot{.schema = std::move(builder).finish(root)};
    BytesSink sink(snapshot.state);
    sink.put_count(tables.size());
    for (const EntityTable& table : tables) {
        sink.put_count(table.elements.size());
        for (const auto& [name, value] : table.elements) sink.put(Name(std::string_view(name)).id());
        write_fields(sink, table.ids);
        for (const auto& [name, value] : table.elements) {
            for (std::size_t row = 0; row < table.ids.size(); ++row) write_fields(sink, value);
        }
    }
    sink.finish();
    return snapshot;
}

}  // namespace lockstep::test
