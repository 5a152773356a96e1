#include "state/matching.hpp"

#include <algorithm>

#include <lockstep/sim/fields/value_text.hpp>

namespace lockstep::detail {

std::vector<TypeId> number_types(const Schema& schema, SchemaBuilder& builder) {
    // A type refers only to earlier ones, so its members have their numbers by the time that it is added, and
    // the builder, which stores equal types once, then compares whole types by comparing one level.
    std::vector<TypeId> numbers;
    numbers.reserve(schema.types.size());
    for (Type type : schema.types) {
        for (Member& member : type.members) member.type = numbers[member.type];
        numbers.push_back(builder.add(std::move(type)));
    }
    return numbers;
}

bool same_scalar(const Value& a, const Value& b) {
    if (a.kind() == b.kind() && a.is_nan() && b.is_nan()) return true;
    if (a.type().is_save_state() && b.type().is_save_state()) return true;
    if (!is_integer(a.kind()) || !is_integer(b.kind())) {
        return a.kind() == b.kind() && std::ranges::equal(a.bytes(), b.bytes());
    }
    const bool enums = !a.type().enumerators.empty() && !b.type().enumerators.empty();
    if (enums && !(a.text().empty() && b.text().empty())) return a.text() == b.text();
    return integral_decimal(a) == integral_decimal(b);
}

std::string key_identity(const Value& key) {
    // One schema may know a name's text where the other does not.
    if (key.kind() == Kind::name) return hex_of(key);
    if (key.kind() <= Kind::text) return key_text(key);
    // Fields are sorted, since their order may have changed between the schemas. That of items is part of the
    // key.
    std::vector<std::string> parts;
    for (const Field& field : key.fields()) {
        parts.push_back(std::string(field.name) + ":" + key_identity(field.value));
    }
    std::ranges::sort(parts);
    for (const Value& item : key.items()) parts.push_back(key_identity(item));
    std::string identity = "(";
    for (const std::string& part : parts) identity += part + ",";
    return identity + ")";
}

}  // namespace lockstep::detail
