#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/schema.hpp>

namespace lockstep {

struct Field;
struct EntityFields;
class SchemaLayout;

/// A view of encoded state that walks it by name, with no C++ type at hand. The schema and bytes must outlive
/// it.
class Value {
public:
    /// Throws `Error` unless the schema is sound and describes exactly these bytes.
    Value(const Schema& schema, ByteView bytes);
    /// The same, far more quickly for many states of one schema. The layout must outlive it too.
    Value(const SchemaLayout& layout, ByteView bytes);

    const Schema& schema() const { return *schema_; }
    const Type& type() const { return schema_->types[type_]; }
    TypeId type_id() const { return type_; }
    Kind kind() const { return type().kind; }
    ByteView bytes() const { return bytes_; }

    /// Any scalar's bits, widened with zeros.
    std::uint64_t bits() const;
    /// An integer or boolean, or the raw number in a `Fixed` or `Angle`. Use `bits` for a `u64`.
    std::int64_t integer() const;
    /// False for anything but a float.
    bool is_nan() const;
    Entity entity() const;
    /// A text, or the text behind a `Name` or an enumerator (empty if the schema lacks it).
    std::string_view text() const;

    /// The fields of a record, or the one that a choice holds.
    std::vector<Field> fields() const;
    /// One of those, by its name.
    std::optional<Value> field(std::string_view name) const;
    /// The items of an array, list, map (records of `key` and `value`) or optional (none or one).
    std::vector<Value> items() const;
    /// A world's entities, in iteration order.
    std::vector<EntityFields> entities() const;

    /// Follows a path such as `state.runners[2].speed` or `state.scores["red"]`, as any report prints it.
    /// Entities are indexed by `Entity::index` and maps by key. With `[*]`, it gives the first value found.
    std::optional<Value> find(std::string_view path) const;

private:
    Value(const Schema& schema, const SchemaLayout* layout, TypeId type, ByteView bytes)
        : schema_(&schema), layout_(layout), type_(type), bytes_(bytes) {}
    friend class ValueParser;
    friend class ValueList;

    const Schema* schema_;
    const SchemaLayout* layout_ = nullptr;
    TypeId type_;
    ByteView bytes_;
};

struct Field {
    std::string_view name;
    Value value;
};

struct EntityFields {
    Entity id;
    std::vector<Field> elements;
};

/// The field called `name`, or null.
const Value* find_field(const std::vector<Field>& fields, std::string_view name);

}  // namespace lockstep
