#include "content/scalars.hpp"

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/toml.hpp>
#include <lockstep/sim/fields/float_bits.hpp>
#include <lockstep/sim/fields/integer_range.hpp>
#include <lockstep/sim/math/text.hpp>

namespace lockstep::loading {
namespace {

std::string bound_text(FieldBound bound) {
    if (bound.raw % FieldBound::one == 0) return std::to_string(bound.raw / FieldBound::one);
    return to_string(Fixed::from_raw(static_cast<std::int32_t>(bound.raw)));
}

bool within(FieldBound value, const FieldBounds& bounds) {
    return value.raw >= bounds.least.raw && value.raw <= bounds.most.raw;
}

std::string range_text(const FieldBounds& bounds) {
    return "from " + bound_text(bounds.least) + " to " + bound_text(bounds.most);
}

template <class Integer>
std::optional<Integer> whole_number(const Node& node) {
    if (!node.is(Node::Form::number)) return std::nullopt;
    return node.text == negative_zero ? 0 : number_in<Integer>(node.text);
}

std::uint64_t read_integer(const Node& node, const Shape& shape) {
    if (shape.bounds) read_whole_number(node, shape.path, *shape.bounds);

    const auto [least, most] = detail::integer_range(shape.kind);
    if (const auto value = whole_number<std::uint64_t>(node); value && *value <= most) return *value;
    if (const auto value = whole_number<std::int64_t>(node); value && *value < 0 && *value >= least)
        return static_cast<std::uint64_t>(*value);
    node.refuse(shape.path, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

std::uint64_t read_float(const Node& node, const Shape& shape) {
    const auto bits = detail::parse_float_bits(shape.kind, node.expect(Node::Form::number, shape.path).text);
    if (bits && (!shape.bounds || detail::float_is_within(shape.kind, *bits, *shape.bounds))) return *bits;
    const std::string type = shape.kind == Kind::f32 ? "float" : "double";
    node.refuse(shape.path,
                "a number " + (shape.bounds ? range_text(*shape.bounds) : "that a " + type + " can hold"));
}

std::uint64_t read_enumerator(const Node& node, const Shape& shape) {
    for (const auto& [name, value] : shape.enumerators) {
        if (node.is(Node::Form::string) && name == node.text) return static_cast<std::uint64_t>(value);
    }
    std::vector<std::string> names;
    names.reserve(shape.enumerators.size());
    for (const NamedNumber& enumerator : shape.enumerators) names.push_back(enumerator.name);
    if (!node.is(Node::Form::string)) node.refuse(shape.path, "a name in quotes; " + suggest("", names));
    node.place.fail(shape.path + " cannot be " + quote(node.text) + "; " + suggest(node.text, names));
}

}  // namespace

std::int32_t read_whole_number(const Node& node, std::string_view field, const FieldBounds& bounds) {
    const std::optional<std::int32_t> value = whole_number<std::int32_t>(node);
    if (!value || !within(*value, bounds)) node.refuse(field, "a whole number " + range_text(bounds));
    return *value;
}

Fixed read_fixed(const Node& node, std::string_view field, const std::optional<FieldBounds>& bounds) {
    const std::optional<Fixed> value = parse_fixed(node.expect(Node::Form::number, field).text);
    if (!value || (bounds && !within(*value, *bounds)))
        node.refuse(field, "a number " + (bounds ? range_text(*bounds) : "from -32768 to just under 32768"));
    return *value;
}

Angle read_angle(const Node& node, std::string_view field) {
    const std::optional<Angle> value = node.is(Node::Form::number) ? parse_degrees(node.text) : std::nullopt;
    if (!value) node.refuse(field, "a number of degrees");
    return *value;
}

std::uint64_t read_scalar(const Node& node, const Shape& shape) {
    if (shape.kind == Kind::boolean)
        return node.expect(Node::Form::boolean, shape.path).text == "true" ? 1 : 0;
    if (is_float(shape.kind)) return read_float(node, shape);
    if (shape.kind == Kind::angle) return read_angle(node, shape.path).raw();
    if (shape.kind == Kind::fixed)
        return static_cast<std::uint32_t>(read_fixed(node, shape.path, shape.bounds).raw());
    return shape.enumerators.empty() ? read_integer(node, shape) : read_enumerator(node, shape);
}

}  // namespace lockstep::loading
