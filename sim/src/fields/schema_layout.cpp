#include <algorithm>

#include <lockstep/sim/fields/value_lists.hpp>

namespace lockstep {
namespace {

bool is_stored_by_name(const Type& type) { return type.kind == Kind::choice || type.kind == Kind::entities; }

std::uint64_t fixed_size(const Type& type, const std::vector<std::uint32_t>& earlier) {
    const bool uniform_array = type.kind == Kind::array && type.members.size() == 1;
    if (type.kind < Kind::text) return scalar_size(type.kind);
    if (type.kind != Kind::record && !uniform_array) return SchemaLayout::varying_size;
    std::uint64_t size = 0;
    for (const Member& member : type.members) {
        if (earlier[member.type] == SchemaLayout::varying_size) return SchemaLayout::varying_size;
        size += earlier[member.type];
    }
    return uniform_array ? size * type.count : size;
}

}  // namespace

SchemaLayout::SchemaLayout(const Schema& schema) : schema_(&schema) {
    schema.check();
    std::size_t named = 0;
    sizes_.reserve(schema.types.size());
    for (const Type& type : schema.types) {
        sizes_.push_back(
            static_cast<std::uint32_t>(std::min<std::uint64_t>(fixed_size(type, sizes_), varying_size)));
        if (is_stored_by_name(type)) named += type.members.size();
    }
    std::size_t slots = 1;
    while (slots <= 2 * named) slots *= 2;
    slots_.resize(slots);
    for (TypeId id = 0; id < schema.types.size(); ++id) {
        if (!is_stored_by_name(schema.types[id])) continue;
        for (const Member& member : schema.types[id].members) {
            Slot& slot = slots_[slot_of(id, Name(member.name))];
            if (slot.member == nullptr) slot = {id, Name(member.name), &member};
        }
    }
}

std::size_t SchemaLayout::slot_of(TypeId type, Name name) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (name.id() + type) & mask;
    while (slots_[at].member != nullptr && (slots_[at].name != name || slots_[at].type != type))
        at = (at + 1) & mask;
    return at;
}

const Member* SchemaLayout::member(TypeId type, Name name) const {
    return slots_[slot_of(type, name)].member;
}

}  // namespace lockstep
