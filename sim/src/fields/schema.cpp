#include <algorithm>
#include <array>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep {
namespace {

/// What the smallest value of a type costs to store and to walk.
struct TypeCost {
    std::uint64_t bytes = 0;
    std::uint64_t nodes = 1;
    std::uint32_t depth = 1;
};

// Without this, types of no size could repeat each other until a few bytes took years to walk.
constexpr std::uint64_t most_nodes_per_byte = 256;

bool holds_items(Kind kind) { return kind == Kind::array || kind == Kind::list || kind == Kind::map; }

bool is_map_entry(const Type& type) { return type.kind == Kind::record && type.members.size() == 2; }

TypeCost cost_of(const Schema& schema, const Type& type, const std::vector<TypeCost>& earlier) {
    const auto refuse = [&](const std::string& cause) {
        throw Error("type " + std::to_string(earlier.size()) + " of the schema " + cause);
    };
    TypeCost cost{.bytes = scalar_size(type.kind)};
    if (type.kind <= Kind::text && !type.members.empty()) refuse("cannot have members");
    for (const Member& member : type.members) {
        if (member.type >= earlier.size()) refuse("refers to a type that does not come before it");
        const TypeCost& part = earlier[member.type];
        if (holds_items(type.kind) && part.bytes == 0) refuse("is a container of items with no fields");
        if (type.kind == Kind::map && !is_map_entry(schema.types[member.type]))
            refuse("is a map without keys");
        cost.depth = std::max(cost.depth, part.depth + 1);
        if (type.kind == Kind::record) {
            cost.bytes += part.bytes;
            cost.nodes += part.nodes;
        }
    }
    if (type.kind == Kind::array) cost.bytes = type.count;
    if (type.kind == Kind::text || type.kind > Kind::array) cost.bytes = 1;
    if (cost.depth > limits::nesting)
        refuse("is nested more than " + std::to_string(limits::nesting) + " deep");
    if (cost.bytes > UINT32_MAX) refuse("is larger than 4 GiB");
    if (cost.nodes > most_nodes_per_byte * (cost.bytes + 1)) refuse("has too many fields of no size");
    return cost;
}

}  // namespace

std::string_view to_string(Kind kind) {
    static constexpr auto kinds = lockstep_enumerators(Kind{});
    return kinds.at(static_cast<std::size_t>(kind)).name;
}

std::uint32_t scalar_size(Kind kind) {
    static constexpr std::array<std::uint8_t, 15> sizes{1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 4, 2, 4, 8};
    const auto index = static_cast<std::size_t>(kind);
    return index < sizes.size() ? sizes[index] : 0;
}

void Schema::check() const {
    if (types.empty()) throw Error("the schema has no types");
    std::vector<TypeCost> costs;
    costs.reserve(types.size());
    for (const Type& type : types) costs.push_back(cost_of(*this, type, costs));
}

bool Schema::has_floats() const {
    return std::any_of(types.begin(), types.end(), [](const Type& type) { return is_float(type.kind); });
}

ByteView without_save_state(ByteView state) {
    constexpr std::size_t size_bytes = sizeof(std::uint32_t);
    if (state.size() >= size_bytes) {
        const auto size = load_little<std::uint32_t>(state.last(size_bytes).data());
        if (size <= state.size() - size_bytes) return state.first(state.size() - size_bytes - size);
    }
    throw Error("the game's save state is longer than the data");
}

TypeId SchemaBuilder::add(Type type) {
    const Hash digest = hash_of(type);
    const auto [first, last] = by_digest_.equal_range(digest);
    for (auto known = first; known != last; ++known) {
        if (schema_.types[known->second] == type) return known->second;
    }
    schema_.types.push_back(std::move(type));
    by_digest_.emplace(digest, schema_.root());
    return schema_.root();
}

Schema SchemaBuilder::finish(TypeId root, NameTable names) && {
    schema_.types.resize(root + 1);
    schema_.names = std::move(names);
    return std::move(schema_);
}

}  // namespace lockstep
