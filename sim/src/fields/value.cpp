#include <algorithm>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/nan.hpp>
#include <lockstep/sim/fields/source.hpp>
#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// Cuts encoded bytes into values. Each function hands the parts to `out`, or only skips them when it is
/// null.
class ValueParser {
public:
    ValueParser(const Schema& schema, ByteView bytes) : schema_(schema), source_(bytes) {}

    Value value(TypeId id) {
        const std::size_t start = source_.offset();
        const Type& type = schema_.types[id];
        if (const std::uint32_t size = scalar_size(type.kind); size != 0) {
            source_.take(size);
        } else if (type.kind == Kind::text) {
            source_.take(source_.get_count());
        } else if (type.kind == Kind::record || type.kind == Kind::choice) {
            fields(type, nullptr);
        } else if (type.kind == Kind::entities) {
            entities(type, nullptr);
        } else {
            items(type, nullptr);
        }
        return {schema_, id, source_.since(start)};
    }

    void fields(const Type& type, std::vector<Field>* out) {
        if (type.kind == Kind::choice) {
            field(member_by_id(type), out);
            return;
        }
        for (const Member& member : type.members) field(member, out);
    }

    void items(const Type& type, std::vector<Value>* out) {
        const std::uint32_t count = item_count(type);
        const bool uniform = type.members.size() == 1;
        if (!uniform && type.members.size() != count) source_.fail("the schema describes other items");
        for (std::uint32_t i = 0; i < count; ++i) {
            const Value item = value(type.members[uniform ? 0 : i].type);
            if (out != nullptr) out->push_back(item);
        }
    }

    void entities(const Type& type, std::vector<EntityFields>* out) {
        for (std::uint32_t tables = source_.get_count(); tables != 0; --tables) table(type, out);
    }

    void expect_end() const { source_.expect_end(); }

private:
    void field(const Member& member, std::vector<Field>* out) {
        const Value part = value(member.type);
        if (out != nullptr) out->push_back({member.name, part});
    }

    void table(const Type& type, std::vector<EntityFields>* out) {
        std::vector<const Member*> columns(source_.get_count(4));
        if (columns.size() > std::min<std::size_t>(type.members.size(), limits::elements)) {
            source_.fail("a table has too many elements");
        }
        for (const Member*& column : columns) column = &member_by_id(type);
        const std::uint32_t rows = source_.get_count(8);
        const std::size_t first = out != nullptr ? out->size() : 0;
        for (std::uint32_t row = 0; row < rows; ++row) {
            const auto index = source_.get<std::uint32_t>();
            const Entity id{index, source_.get<std::uint32_t>()};
            if (out != nullptr) out->push_back({id, {}});
        }
        for (const Member* column : columns) {
            for (std::uint32_t row = 0; row < rows; ++row) {
                field(*column, out != nullptr ? &(*out)[first + row].elements : nullptr);
            }
        }
    }

    std::uint32_t item_count(const Type& type) {
        if (type.kind == Kind::array) return type.count;
        if (type.kind != Kind::optional) return source_.get_count();
        const auto present = source_.get<std::uint8_t>();
        if (present > 1) source_.fail("an optional is neither present nor absent");
        return present;
    }

    const Member& member_by_id(const Type& type) {
        const Name name = Name::from_id(source_.get<std::uint32_t>());
        for (const Member& member : type.members) {
            if (Name(member.name) == name) return member;
        }
        source_.fail("the data names a member that the schema lacks");
    }

    const Schema& schema_;
    Source source_;
};

Value::Value(const Schema& schema, ByteView bytes) : schema_(&schema), type_(schema.root()), bytes_(bytes) {
    schema.check();
    if (schema.has_save_state()) bytes_ = without_save_state(bytes);
    ValueParser parser(schema, bytes_);
    parser.value(type_);
    parser.expect_end();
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
    if (kind() == Kind::record || kind() == Kind::choice)
        ValueParser(*schema_, bytes_).fields(type(), &fields);
    return fields;
}

std::vector<Value> Value::items() const {
    std::vector<Value> items;
    if (kind() >= Kind::array && kind() <= Kind::optional)
        ValueParser(*schema_, bytes_).items(type(), &items);
    return items;
}

std::vector<EntityFields> Value::entities() const {
    std::vector<EntityFields> entities;
    if (kind() == Kind::entities) ValueParser(*schema_, bytes_).entities(type(), &entities);
    return entities;
}

const Value* find_field(const std::vector<Field>& fields, std::string_view name) {
    const auto found =
        std::find_if(fields.begin(), fields.end(), [&](const Field& f) { return f.name == name; });
    return found == fields.end() ? nullptr : &found->value;
}

}  // namespace lockstep
