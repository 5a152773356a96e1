#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>

#include <lockstep/editor/vocabulary.hpp>
#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/sim/fields/value.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics/elements.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "lookup.hpp"

namespace lockstep::editor {
namespace {

bool fields_are(const std::vector<Field>& fields, Kind kind, std::initializer_list<std::string_view> names) {
    return std::ranges::equal(fields, names, [&](const Field& field, std::string_view name) {
        return field.value.kind() == kind && field.name == name;
    });
}

Fixed fixed_in(const Value& value) { return Fixed::from_raw(static_cast<std::int32_t>(value.integer())); }

/// Turns field lists and their default values into `FieldType`s.
class FieldTypeReader {
public:
    explicit FieldTypeReader(const Rules& rules) : rules_(&rules) {}

    FieldType read(const Catalog<PlainType>::Entry& entry) const {
        const PlainType& plain = entry.info;
        SchemaBuilder builder;
        const TypeId root = plain.describe(builder);
        const Schema schema = std::move(builder).finish(root);

        std::vector<std::byte> memory(plain.size + PlainType::max_alignment);
        void* item = memory.data();
        std::size_t room = memory.size();
        std::align(PlainType::max_alignment, plain.size, item, room);
        plain.construct(item);
        Bytes defaults;
        BytesSink sink(defaults);
        plain.encode(sink, item, 1);
        sink.finish();

        FieldType type{.name = entry.text};
        for (const Field& field : Value(schema, defaults).fields()) add_field(type, field, entry.text);
        return type;
    }

private:
    void add_field(FieldType& record, const Field& field, const std::string& path) const {
        const std::string name(field.name);
        add_member(record, name, field.value, path + '.' + name);
    }

    /// Adds nothing for what content cannot write. `path` is as in `Rules::bounds`.
    void add_member(FieldType& parent, const std::string& name, const Value& value,
                    const std::string& path) const {
        FieldType type{.name = name};
        if (value.kind() == Kind::record) {
            read_record(type, value, path);
        } else if (value.kind() == Kind::array) {
            type.kind = FieldKind::array;
            for (const Value& item : value.items())
                add_member(type, std::to_string(type.members.size()), item, path);
        } else {
            read_scalar(type, value, path);
        }
        const bool container = type.kind == FieldKind::record || type.kind == FieldKind::array;
        if (!container || !type.members.empty()) parent.members.push_back(std::move(type));
    }

    void read_record(FieldType& type, const Value& value, const std::string& path) const {
        const std::vector<Field> fields = value.fields();
        if (fields_are(fields, Kind::fixed, {"x", "y", "z", "w"})) {
            type.kind = FieldKind::angle;
            type.most = 360;
            type.initial = commands::degrees_datum(heading(from_bytes<Quat>(value.bytes())));
        } else if (fields_are(fields, Kind::name, {"resource"}) || fields_are(fields, Kind::name, {"tag"})) {
            type.kind = fields[0].name == "tag" ? FieldKind::tag : FieldKind::resource;
            type.initial = Datum::string(std::string(fields[0].value.text()));
        } else {
            for (const Field& field : fields) add_field(type, field, path);
        }
    }

    void read_scalar(FieldType& type, const Value& value, const std::string& path) const {
        const std::vector<NamedNumber>& enumerators = value.type().enumerators;
        if (value.kind() == Kind::boolean) {
            type.kind = FieldKind::boolean;
            type.initial = Datum::boolean(value.integer() != 0);
        } else if (value.kind() == Kind::angle) {
            type.kind = FieldKind::angle;
            type.most = 360;
            type.initial = commands::degrees_datum(Angle::from_raw(value.integer()));
        } else if (value.kind() == Kind::name || !enumerators.empty()) {
            type.kind = enumerators.empty() ? FieldKind::name : FieldKind::choice;
            type.initial = Datum::string(std::string(value.text()));
            for (const NamedNumber& enumerator : enumerators) type.choices.push_back(enumerator.name);
        } else if (value.kind() == Kind::fixed || is_integer(value.kind()) || is_float(value.kind())) {
            read_number(type, value, path);
        }
    }

    void read_number(FieldType& type, const Value& value, const std::string& path) const {
        const bool decimal = value.kind() == Kind::fixed;
        const bool is_signed = !to_string(value.kind()).starts_with('u');
        const double unit = decimal ? 1.0 / Fixed::raw_one : 1.0;
        const double span =
            std::ldexp(unit, static_cast<int>(8 * scalar_size(value.kind())) - (is_signed ? 1 : 0));
        type.kind = decimal ? FieldKind::decimal : FieldKind::integer;
        type.least = is_signed ? -span : 0;
        type.most = span - unit;
        if (is_float(value.kind())) {
            type.kind = FieldKind::floating;
            type.most = value.kind() == Kind::f32 ? std::numeric_limits<float>::max()
                                                  : std::numeric_limits<double>::max();
            type.least = -type.most;
        }
        if (const auto found = rules_->all_bounds().find(path); found != rules_->all_bounds().end()) {
            type.least = std::max(type.least, static_cast<double>(found->second.least.raw) / FieldBound::one);
            type.most = std::min(type.most, static_cast<double>(found->second.most.raw) / FieldBound::one);
        }
        if (decimal) {
            type.initial = Datum::number(fixed_in(value));
        } else if (is_float(value.kind())) {
            const std::string text = detail::decimal_of(value);
            const char* const endless = value.is_nan() ? "nan" : text.starts_with('-') ? "-inf" : "inf";
            type.initial = {Datum::Form::number,
                            loading::shortest_decimal(detail::is_finite_float(value) ? text : endless)};
        } else {
            type.initial = {Datum::Form::number,
                            is_signed ? std::to_string(value.integer()) : std::to_string(value.bits())};
        }
    }

    const Rules* rules_;
};

ElementGroup group_of_element(const Catalog<PlainType>::Entry& entry) {
    using detail::type_key;
    if (*entry.key == type_key<Collider> || *entry.key == type_key<Body> ||
        *entry.key == type_key<Obstacle> || *entry.key == type_key<CollisionReport> ||
        *entry.key == type_key<Avoidance> || *entry.key == type_key<TerrainCost>)
        return ElementGroup::physics;
    const bool seen = *entry.key == type_key<Visual> || *entry.key == type_key<Bones>;
    return seen ? ElementGroup::visuals : ElementGroup::logic;
}

}  // namespace

Vocabulary::Vocabulary(const Rules& rules) {
    const FieldTypeReader reader(rules);
    std::map<std::string, ElementType> by_name;
    for (const auto& entry : rules.elements()) {
        if (roles::is_identity(entry.text) || entry.text == "SpentWires") continue;
        ElementType& element = by_name[entry.text] = {reader.read(entry), group_of_element(entry)};
        for (const FieldType& field : element.fields.members) element.state_fields.push_back(field.name);
    }
    for (const auto& entry : rules.specs()) {
        ElementType& element = by_name[entry.text];
        element.fields.name = entry.text;
        for (const FieldType& field : reader.read(entry).members) {
            if (std::ranges::count(element.state_fields, field.name) == 0)
                element.fields.members.push_back(field);
        }
    }
    for (auto& named : by_name) elements.push_back(std::move(named.second));
    for (const auto& entry : rules.events()) {
        if (entry.text != "WireDue") events.push_back(reader.read(entry));
    }
    for (const auto& entry : rules.all_settings()) settings.push_back(reader.read(entry));
}

std::vector<std::string> Vocabulary::element_names() const {
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const ElementType& element : elements) names.push_back(element.fields.name);
    return names;
}

std::vector<std::string> Vocabulary::event_names() const {
    std::vector<std::string> names;
    names.reserve(events.size());
    for (const FieldType& event : events) names.push_back(event.name);
    return names;
}

}  // namespace lockstep::editor
