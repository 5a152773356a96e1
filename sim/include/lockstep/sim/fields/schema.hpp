#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// How a value is encoded; docs/reference/fields.md gives the bytes. The numbers are stored in files.
enum class Kind : std::uint8_t {
    boolean,
    i8,
    u8,
    i16,
    u16,
    i32,
    u32,
    i64,
    u64,
    f32,
    f64,
    fixed,
    angle,
    name,
    entity,
    text,
    record,
    array,
    list,
    map,
    optional,
    choice,
    entities,
};
LOCKSTEP_ENUM(Kind, boolean, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64, fixed, angle, name, entity, text,
              record, array, list, map, optional, choice, entities)

/// The word for `kind` in messages.
std::string_view to_string(Kind kind);

/// The encoded size of a kind that has no parts, and 0 for the others.
std::uint32_t scalar_size(Kind kind);

constexpr bool is_integer(Kind kind) { return kind >= Kind::i8 && kind <= Kind::u64; }
constexpr bool is_container(Kind kind) { return kind >= Kind::array && kind <= Kind::optional; }
constexpr bool is_float(Kind kind) { return kind == Kind::f32 || kind == Kind::f64; }

/// A position in `Schema::types`.
using TypeId = std::uint32_t;

struct Member {
    std::string name;
    TypeId type = 0;

    friend bool operator==(const Member&, const Member&) = default;
    LOCKSTEP_FIELDS(name, type)
};

struct NamedNumber {
    std::string name;
    std::int64_t value = 0;

    friend bool operator==(const NamedNumber&, const NamedNumber&) = default;
    LOCKSTEP_FIELDS(name, value)
};

struct Type {
    Kind kind = Kind::record;
    /// The length of an array. In the record of a whole state, 1 if a save state follows. In a text, 1 if it
    /// is an engine's.
    std::uint32_t count = 0;
    /// The fields of a record, the alternatives of a choice, or the elements of entities. For the other
    /// containers: the one type of all items, or one type for each item where their field lists differ.
    std::vector<Member> members;
    /// For an integer that is an enum with names.
    std::vector<NamedNumber> enumerators;

    /// Whether it is the bytes of an `Engine`, which are never hashed or compared.
    bool is_save_state() const { return kind == Kind::text && count == 1; }

    /// Null if there is none of that name.
    const Member* member(std::string_view name) const {
        for (const Member& one : members) {
            if (one.name == name) return &one;
        }
        return nullptr;
    }

    friend bool operator==(const Type&, const Type&) = default;
    LOCKSTEP_FIELDS(kind, count, members, enumerators)
};

/// The names and types of encoded state, with which any tool can read it. A type refers only to earlier ones.
struct Schema {
    /// The last one is the type of the whole.
    std::vector<Type> types;
    NameTable names;

    TypeId root() const { return static_cast<TypeId>(types.size() - 1); }

    /// Whether the fields are followed by a game's own save state, which nothing describes, and its size as a
    /// `u32`.
    bool has_save_state() const {
        return !types.empty() && types.back().kind == Kind::record && types.back().count == 1;
    }
    void add_save_state() { types.back().count = 1; }

    bool has_floats() const;

    /// Throws `Error` unless walking any data by this schema takes bounded depth, and time linear in the
    /// data.
    void check() const;

    friend bool operator==(const Schema&, const Schema&) = default;
    LOCKSTEP_FIELDS(types, names)
};

/// The fields of a state that ends in a save state. Throws `Error` if its size is wrong.
ByteView without_save_state(ByteView state);

/// Collects types, storing equal ones once.
class SchemaBuilder {
public:
    TypeId add(Type type);
    TypeId add(Kind scalar) { return add(Type{.kind = scalar}); }

    /// Notes that another value of the same C++ type might have been given other types.
    void depend_on_value() { depends_on_value_ = true; }
    bool depends_on_value() const { return depends_on_value_; }

    /// The schema of a value of type `root`.
    Schema finish(TypeId root, NameTable names = {}) &&;

private:
    Schema schema_;
    std::multimap<std::uint64_t, TypeId> by_digest_;
    bool depends_on_value_ = false;
};

}  // namespace lockstep
