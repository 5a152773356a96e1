#include "fields.hpp"

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/fields/float_bits.hpp>

#include "context.hpp"

namespace lockstep::script {
namespace {

bool is_signed(Kind kind) {
    return kind == Kind::i8 || kind == Kind::i16 || kind == Kind::i32 || kind == Kind::i64;
}

std::uint32_t spare_bits(Kind kind) { return 64 - 8 * scalar_size(kind); }

bool is_vector(const Type& type) {
    std::string letters;
    for (const Member& member : type.members) letters += member.name + ",";
    return letters == "x,y," || letters == "x,y,z,";
}

ScriptValue integer_value(const Type& type, std::uint64_t bits) {
    const std::uint32_t spare = is_signed(type.kind) ? spare_bits(type.kind) : 0;
    const std::int64_t value = static_cast<std::int64_t>(bits << spare) >> spare;
    for (const NamedNumber& enumerator : type.enumerators) {
        if (enumerator.value == value) return enumerator.name;
    }
    return value;
}

ScriptValue scalar_value(lua_State* lua, const Type& type, std::uint64_t bits) {
    const auto low = static_cast<std::uint32_t>(bits);
    switch (type.kind) {
        case Kind::boolean:
            return bits != 0;
        case Kind::f32:
        case Kind::f64:
            return detail::fixed_of_float(type.kind, bits);
        case Kind::fixed:
            return Fixed::from_raw(static_cast<std::int32_t>(low));
        case Kind::angle:
            return Angle::from_raw(low).degrees();
        case Kind::name:
            return Context::of(lua).text_of(Name::from_id(low));
        case Kind::entity:
            return Entity{low, static_cast<std::uint32_t>(bits >> 32)};
        default:
            return integer_value(type, bits);
    }
}

std::int64_t integer_bits(lua_State* lua, int index, const Type& type) {
    if (type.enumerators.empty()) {
        if (spare_bits(type.kind) == 0) return integer_at(lua, index);
        const std::int64_t most = INT64_MAX >> (spare_bits(type.kind) - (is_signed(type.kind) ? 0 : 1));
        return integer_at(lua, index, is_signed(type.kind) ? -most - 1 : 0, most);
    }
    const std::string word(text_at(lua, index));
    std::vector<std::string> choices;
    for (const NamedNumber& enumerator : type.enumerators) {
        if (enumerator.name == word) return enumerator.value;
        choices.push_back(enumerator.name);
    }
    throw Error("'" + word + "' is not one of its values; " + suggest(word, choices));
}

std::uint64_t scalar_bits(lua_State* lua, int index, const Type& type) {
    switch (type.kind) {
        case Kind::boolean:
            return boolean_at(lua, index) ? 1 : 0;
        case Kind::f32:
        case Kind::f64:
            return detail::float_bits_of(type.kind, fixed_at(lua, index));
        case Kind::fixed:
            return static_cast<std::uint32_t>(fixed_at(lua, index).raw());
        case Kind::angle:
            return Angle::from_degrees(fixed_at(lua, index)).raw();
        case Kind::name:
            return Context::of(lua).keep_name(text_at(lua, index)).id();
        case Kind::entity:
            return std::uint64_t{entity_at(lua, index).generation} << 32 | entity_at(lua, index).index;
        default:
            return static_cast<std::uint64_t>(integer_bits(lua, index, type));
    }
}

/// Scripts are content, so they are held to `Rules::bounds`.
void check_bounds(lua_State* lua, int index, std::string path) {
    // The bounds of an array are those of each item.
    for (std::size_t open = path.find('['); open != std::string::npos; open = path.find('[', open))
        path.erase(open, path.find(']', open) + 1 - open);
    const auto& all = Context::of(lua).world.rules().all_bounds();
    const auto found = all.find(path);
    if (found == all.end()) return;
    const std::int64_t steps = lua_isinteger(lua, index) != 0
                                   ? integer_at(lua, index, INT32_MIN, INT32_MAX) * FieldBound::one
                                   : steps_at(lua, index);
    if (steps < found->second.least.raw || steps > found->second.most.raw)
        throw Error(display(lua, index) + " is outside the bounds that the game sets");
}

void assign_parts(lua_State* lua, int table, Record& record, const Place& place) {
    const Layout& layout = record.layout();
    const Type& type = layout.type_of(place);
    if (!lua_istable(lua, table)) wrong_type(lua, table, "a table for " + place.path);
    const std::vector<Place> parts = layout.parts(place);
    for (const ScriptValue& key : keys_of(lua, table)) {
        push_item(lua, table, key);
        const int value = lua_gettop(lua);
        push(lua, key);
        if (std::holds_alternative<std::int64_t>(key) && (type.kind == Kind::array || is_vector(type))) {
            const auto number = integer_at(lua, -1, 1, static_cast<std::int64_t>(parts.size()));
            assign_field(lua, value, record, parts[static_cast<std::size_t>(number - 1)]);
        } else {
            // A position or a spawn point serves for any vector.
            const std::string name = display(lua, -1);
            const bool spare = is_vector(type) && (name == "heading" || (name == "z" && parts.size() == 2));
            if (!spare) assign_field(lua, value, record, layout.field(place, name));
        }
        lua_settop(lua, value - 1);
    }
}

/// A record of one `Name`, such as `ResourceRef`, may be given as its text, as in content.
bool wraps_name(const Layout& layout, const Place& place) {
    return layout.type_of(place).members.size() == 1 && layout.type_of(place).kind == Kind::record &&
           layout.type_of(layout.parts(place)[0]).kind == Kind::name;
}

}  // namespace

void push_field(lua_State* lua, const Record& record, const Place& place) {
    const Type& type = record.layout().type_of(place);
    if (scalar_size(type.kind) != 0) return push(lua, scalar_value(lua, type, record.bits(place)));
    lua_newtable(lua);
    std::size_t index = 0;
    for (const Place& part : record.layout().parts(place)) {
        push(lua, type.kind == Kind::array ? ScriptValue(static_cast<std::int64_t>(index + 1))
                                           : type.members[index].name);
        push_field(lua, record, part);
        lua_rawset(lua, -3);
        ++index;
    }
}

void assign_field(lua_State* lua, int index, Record& record, const Place& place) {
    const Layout& layout = record.layout();
    if (lua_type(lua, index) == LUA_TSTRING && wraps_name(layout, place))
        return assign_field(lua, index, record, layout.parts(place)[0]);
    if (scalar_size(layout.type_of(place).kind) == 0)
        return assign_parts(lua, lua_absindex(lua, index), record, place);
    try {
        record.set_bits(place, scalar_bits(lua, index, layout.type_of(place)));
        check_bounds(lua, index, place.path);
    } catch (const Error& error) {
        throw Error(place.path + ": " + error.what());
    }
}

void push_vector(lua_State* lua, Vec3 vector) {
    lua_newtable(lua);
    for (const auto& [name, value] :
         {std::pair("x", vector.x), std::pair("y", vector.y), std::pair("z", vector.z)}) {
        push(lua, value);
        lua_setfield(lua, -2, name);
    }
}

Vec3 vector_at(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) wrong_type(lua, index, "a position such as {1, 2}");
    const int table = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    const auto part = [&](const std::string& name, std::int64_t number) {
        const bool given = push_item(lua, table, name) || push_item(lua, table, number);
        const Fixed value = given || name != "z" ? fixed_at(lua, -1) : Fixed();
        lua_settop(lua, top);
        return value;
    };
    return {part("x", 1), part("y", 2), part("z", 3)};
}

}  // namespace lockstep::script
