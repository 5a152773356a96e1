#include <algorithm>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/nan.hpp>
#include <lockstep/sim/fields/source.hpp>
#include <lockstep/sim/fields/value.hpp>
#include <lockstep/sim/fields/value_lists.hpp>

namespace lockstep {

/// Cuts encoded bytes into values. It reads those of `within`, or else a part of them.
class ValueParser {
public:
    explicit ValueParser(const Value& within) : ValueParser(within, within.bytes_) {}
    ValueParser(const Value& within, ByteView bytes)
        : schema_(*within.schema_), layout_(within.layout_), source_(bytes) {}

    Value value(TypeId id) {
        const std::size_t start = source_.offset();
        skip(id, 1);
        return {schema_, layout_, id, source_.since(start)};
    }

    /// Calls `visit` with each field until that returns false.
    template <class Visit>
    void fields(TypeId id, Visit visit) {
        const auto field = [&](const Member& member) {
            return visit(Field{member.name, value(member.type)});
        };
        if (schema_.types[id].kind == Kind::choice) {
            field(member_by_id(id));
            return;
        }
        for (const Member& member : schema_.types[id].members) {
            if (!field(member)) return;
        }
    }

    ValueList items(const Type& type) {
        const std::uint32_t count = item_count(type);
        if (type.members.size() == 1) return list(type.members[0].type, count);
        ValueList items;
        for (const Member& member : type.members) items.listed_.push_back(value(member.type));
        return items;
    }

    template <class Visit>
    void tables(const Value& world, Visit visit) {
        for (std::uint32_t left = source_.get_count(); left != 0; --left) {
            EntityTable table(world);
            const std::uint32_t elements = source_.get_count(4);
            if (elements > std::min<std::size_t>(world.type().members.size(), limits::elements))
                source_.fail("a table has too many elements");
            table.element_ids_ = source_.take(std::uint64_t{elements} * 4);
            table.ids_ = source_.take(std::uint64_t{source_.get_count(8)} * 8);
            const std::size_t start = source_.offset();
            for (std::uint32_t i = 0; i < elements; ++i) skip(element(table, i).type, table.rows());
            table.cells_ = source_.since(start);
            visit(table);
        }
    }

    /// Calls `visit` with the name and the cells of each column.
    template <class Visit>
    static void columns(const EntityTable& table, Visit visit) {
        ValueParser parser(table.world_, table.cells_);
        for (std::size_t i = 0; i < table.element_ids_.size() / 4; ++i) {
            const Member& member = parser.element(table, i);
            visit(member.name, parser.list(member.type, table.rows()));
        }
    }

    static std::optional<ValueList> column(const EntityTable& table, std::string_view name) {
        ValueParser parser(table.world_, table.cells_);
        for (std::size_t i = 0; i < table.element_ids_.size() / 4; ++i) {
            const Member& member = parser.element(table, i);
            if (member.name == name) return parser.list(member.type, table.rows());
            parser.skip(member.type, table.rows());
        }
        return std::nullopt;
    }

    void expect_end() const { source_.expect_end(); }

private:
    std::uint32_t size_of(TypeId id) const {
        if (layout_ != nullptr) return layout_->size_of(id);
        const Kind kind = schema_.types[id].kind;
        return kind < Kind::text ? scalar_size(kind) : SchemaLayout::varying_size;
    }

    void skip(TypeId id, std::uint32_t count) {
        if (const std::uint32_t size = size_of(id); size != SchemaLayout::varying_size) {
            source_.take(std::uint64_t{size} * count);
            return;
        }
        for (; count != 0; --count) skip_by_parts(id);
    }

    void skip_by_parts(TypeId id) {
        const Type& type = schema_.types[id];
        if (type.kind == Kind::text) {
            source_.take(source_.get_count());
        } else if (type.kind == Kind::choice) {
            skip(member_by_id(id).type, 1);
        } else if (type.kind == Kind::entities) {
            tables({schema_, layout_, id, {}}, [](const EntityTable&) {});
        } else {
            const std::uint32_t count = type.kind == Kind::record ? 1 : item_count(type);
            for (const Member& member : type.members) skip(member.type, type.members.size() == 1 ? count : 1);
        }
    }

    ValueList list(TypeId id, std::uint32_t count) {
        ValueList items;
        if (const std::uint32_t size = size_of(id); size != SchemaLayout::varying_size && count != 0) {
            items.first_ = Value(schema_, layout_, id, source_.take(std::uint64_t{size} * count).first(size));
            items.stride_ = size;
            items.count_ = count;
        } else {
            for (; count != 0; --count) items.listed_.push_back(value(id));
        }
        return items;
    }

    std::uint32_t item_count(const Type& type) {
        std::uint32_t count = type.count;
        if (type.kind == Kind::optional) {
            count = source_.get<std::uint8_t>();
            if (count > 1) source_.fail("an optional is neither present nor absent");
        } else if (type.kind != Kind::array) {
            count = source_.get_count();
        }
        if (type.members.size() != 1 && type.members.size() != count)
            source_.fail("the schema describes other items");
        return count;
    }

    const Member& element(const EntityTable& table, std::size_t column) const {
        return member_of(table.world_.type_id(), load_little<std::uint32_t>(&table.element_ids_[column * 4]));
    }

    const Member& member_by_id(TypeId id) { return member_of(id, source_.get<std::uint32_t>()); }

    const Member& member_of(TypeId id, std::uint32_t digest) const {
        const Name name = Name::from_id(digest);
        if (const Member* member = layout_ != nullptr ? layout_->member(id, name) : nullptr) return *member;
        for (const Member& member : schema_.types[id].members) {
            if (Name(member.name) == name) return member;
        }
        source_.fail("the data names a member that the schema lacks");
    }

    const Schema& schema_;
    const SchemaLayout* layout_;
    Source source_;
};

namespace {

void expect_whole_value(const Value& value) {
    ValueParser parser(value);
    parser.value(value.type_id());
    parser.expect_end();
}

}  // namespace

Value::Value(const Schema& schema, ByteView bytes) : schema_(&schema), type_(schema.root()), bytes_(bytes) {
    schema.check();
    if (schema.has_save_state()) bytes_ = without_save_state(bytes);
    expect_whole_value(*this);
}

Value::Value(const SchemaLayout& layout, ByteView bytes)
    : Value(layout.schema(), &layout, layout.schema().root(), bytes) {
    if (schema_->has_save_state()) bytes_ = without_save_state(bytes);
    expect_whole_value(*this);
}

std::uint64_t Value::bits() const {
    LOCKSTEP_ASSERT(scalar_size(kind()) != 0, "the value is not a scalar");
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < bytes_.size(); ++i) bits |= std::uint64_t{bytes_[i]} << (8 * i);
    return bits;
}

std::int64_t Value::integer() const {
    switch (kind()) {
        case Kind::i8:
            return std::int64_t{static_cast<std::int8_t>(bits())};
        case Kind::i16:
            return static_cast<std::int16_t>(bits());
        case Kind::i32:
        case Kind::fixed:
            return static_cast<std::int32_t>(bits());
        default:
            return static_cast<std::int64_t>(bits());
    }
}

bool Value::is_nan() const {
    if (kind() == Kind::f32) return detail::is_nan_bits(static_cast<std::uint32_t>(bits()));
    return kind() == Kind::f64 && detail::is_nan_bits(bits());
}

Entity Value::entity() const {
    LOCKSTEP_ASSERT(kind() == Kind::entity, "the value is not an entity");
    return {static_cast<std::uint32_t>(bits()), static_cast<std::uint32_t>(bits() >> 32)};
}

std::string_view Value::text() const {
    if (kind() == Kind::text) return {reinterpret_cast<const char*>(bytes_.data()) + 4, bytes_.size() - 4};
    if (kind() == Kind::name) return schema_->names.text(Name::from_id(static_cast<std::uint32_t>(bits())));
    for (const NamedNumber& enumerator : type().enumerators) {
        if (is_integer(kind()) && enumerator.value == integer()) return enumerator.name;
    }
    return {};
}

std::vector<Field> Value::fields() const {
    std::vector<Field> fields;
    if (kind() != Kind::record && kind() != Kind::choice) return fields;
    fields.reserve(kind() == Kind::record ? type().members.size() : 1);
    ValueParser(*this).fields(type_, [&](const Field& field) {
        fields.push_back(field);
        return true;
    });
    return fields;
}

std::optional<Value> Value::field(std::string_view name) const {
    std::optional<Value> found;
    if (kind() != Kind::record && kind() != Kind::choice) return found;
    ValueParser(*this).fields(type_, [&](const Field& field) {
        if (field.name == name) found = field.value;
        return !found;
    });
    return found;
}

std::vector<Value> Value::items() const {
    const ValueList list(*this);
    std::vector<Value> items;
    items.reserve(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) items.push_back(list[i]);
    return items;
}

std::vector<EntityFields> Value::entities() const {
    std::vector<EntityFields> entities;
    for_each_table(*this, [&](const EntityTable& table) {
        const std::size_t first = entities.size();
        for (std::uint32_t row = 0; row < table.rows(); ++row) entities.push_back({table.id(row), {}});
        ValueParser::columns(table, [&](std::string_view name, const ValueList& cells) {
            for (std::uint32_t row = 0; row < table.rows(); ++row)
                entities[first + row].elements.push_back({name, cells[row]});
        });
    });
    return entities;
}

ValueList::ValueList(const Value& container) {
    if (is_container(container.kind())) *this = ValueParser(container).items(container.type());
}

std::optional<ValueList> ValueList::parts_like(const Value& part_of_first) const {
    if (!first_) return std::nullopt;
    ValueList parts = *this;
    parts.first_ = part_of_first;
    return parts;
}

std::optional<std::uint32_t> EntityTable::find(std::uint32_t index) const {
    for (std::uint32_t row = 0; row < rows(); ++row) {
        if (id(row).index == index) return row;
    }
    return std::nullopt;
}

std::optional<ValueList> EntityTable::column(std::string_view element) const {
    return ValueParser::column(*this, element);
}

EntityFields EntityTable::entity(std::uint32_t row) const {
    EntityFields entity{id(row), {}};
    entity.elements.reserve(element_ids_.size() / 4);
    ValueParser::columns(*this, [&](std::string_view name, const ValueList& cells) {
        entity.elements.push_back({name, cells[row]});
    });
    return entity;
}

void for_each_table(const Value& world, const std::function<void(const EntityTable&)>& visit) {
    if (world.kind() == Kind::entities) ValueParser(world).tables(world, std::cref(visit));
}

std::optional<EntityFields> find_entity(const Value& world, std::uint32_t index) {
    std::optional<EntityFields> found;
    for_each_table(world, [&](const EntityTable& table) {
        if (const std::optional<std::uint32_t> row = found ? std::nullopt : table.find(index))
            found = table.entity(*row);
    });
    return found;
}

const Value* find_field(const std::vector<Field>& fields, std::string_view name) {
    const auto found =
        std::find_if(fields.begin(), fields.end(), [&](const Field& f) { return f.name == name; });
    return found == fields.end() ? nullptr : &found->value;
}

}  // namespace lockstep
