#pragma once

/// Reading one part of a large state without walking the rest.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/endian.hpp>
#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// What a schema says of sizes, worked out once. With it, a `Value` steps over any number of items of one
/// size at no cost. The schema must outlive it, and stay as it is.
class SchemaLayout {
public:
    /// Throws `Error` unless the schema is sound.
    explicit SchemaLayout(const Schema& schema);

    const Schema& schema() const { return *schema_; }
    static constexpr std::uint32_t varying_size = UINT32_MAX;
    /// The bytes that every value of a type has, or else `varying_size`.
    std::uint32_t size_of(TypeId type) const { return sizes_[type]; }
    /// An element or an alternative of `type` by the digest of its name, or null.
    const Member* member(TypeId type, Name name) const;

private:
    struct Slot {
        TypeId type = 0;
        Name name;
        const Member* member = nullptr;
    };

    std::size_t slot_of(TypeId type, Name name) const;

    const Schema* schema_;
    std::vector<std::uint32_t> sizes_;
    /// A hash table with linear probing, at most half full.
    std::vector<Slot> slots_;
};

/// Values by position. Under a layout, a list of those that have one size costs nothing to make.
class ValueList {
public:
    ValueList() = default;
    /// What `Value::items` gives.
    explicit ValueList(const Value& container);

    std::size_t size() const { return first_ ? count_ : listed_.size(); }
    Value operator[](std::size_t index) const {
        if (!first_) return listed_[index];
        Value item = *first_;
        item.bytes_ = {item.bytes_.data() + index * stride_, item.bytes_.size()};
        return item;
    }

    /// The same part of every item, given that of the first. Nothing unless all are laid out alike.
    std::optional<ValueList> parts_like(const Value& part_of_first) const;

private:
    friend class ValueParser;

    std::optional<Value> first_;
    std::size_t stride_ = 0;
    std::size_t count_ = 0;
    std::vector<Value> listed_;
};

/// The entities of a world that have one set of elements.
class EntityTable {
public:
    std::uint32_t rows() const { return static_cast<std::uint32_t>(ids_.size() / 8); }
    Entity id(std::uint32_t row) const {
        const std::uint8_t* bytes = ids_.data() + std::size_t{row} * 8;
        return {load_little<std::uint32_t>(bytes), load_little<std::uint32_t>(bytes + 4)};
    }
    /// The row of the entity with this `Entity::index`.
    std::optional<std::uint32_t> find(std::uint32_t index) const;

    /// One element of each entity. Nothing if they lack it.
    std::optional<ValueList> column(std::string_view element) const;
    EntityFields entity(std::uint32_t row) const;

private:
    friend class ValueParser;
    explicit EntityTable(const Value& world) : world_(world) {}

    Value world_;
    ByteView element_ids_;
    ByteView ids_;
    ByteView cells_;
};

/// Visits the tables of a value of `Kind::entities`, in iteration order.
void for_each_table(const Value& world, const std::function<void(const EntityTable&)>& visit);

/// The entity with this `Entity::index`.
std::optional<EntityFields> find_entity(const Value& world, std::uint32_t index);

}  // namespace lockstep
