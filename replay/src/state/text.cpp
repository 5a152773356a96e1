#include <bit>
#include <cmath>

#include <fmt/format.h>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/fields/value_lists.hpp>
#include <lockstep/sim/fields/value_text.hpp>

#include "state/unicode.hpp"

namespace lockstep {
namespace {

float single_of(const Value& value) { return std::bit_cast<float>(static_cast<std::uint32_t>(value.bits())); }
double double_of(const Value& value) { return std::bit_cast<double>(value.bits()); }

template <class Float>
std::string float_decimal(Float number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    std::string text = fmt::format("{}", number);
    // JSON parsers read a bare -0 as an integer, and lose its sign.
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return text;
}

/// A container takes no more parts once the line is this long.
constexpr std::size_t abbreviated_width = 60;

void append_value_text(std::string& line, const Value& value);

void append_value_text(std::string& line, const Field& field) {
    line += detail::escape_text(field.name) + ": ";
    append_value_text(line, field.value);
}

template <class Parts>
void append_parts_text(std::string& line, const Parts& parts, char open, char close) {
    line += open;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i != 0) line += ", ";
        if (line.size() >= abbreviated_width) {
            line += "... " + std::to_string(parts.size() - i) + " more";
            break;
        }
        append_value_text(line, parts[i]);
    }
    line += close;
}

std::string scalar_text(const Value& value) {
    switch (value.kind()) {
        case Kind::f32:
        case Kind::f64:
            return detail::decimal_of(value) + " (" + detail::hex_of(value) + ")";
        case Kind::name:
            return value.bits() == 0 ? "none" : detail::escape_text(detail::name_of(value));
        case Kind::entity:
            return to_text(value.entity());
        case Kind::text:
            if (value.type().is_save_state()) return "(" + std::to_string(value.text().size()) + " bytes)";
            return '"' + detail::escape_text(value.text()) + '"';
        default:
            return value.text().empty() ? detail::decimal_of(value) : detail::escape_text(value.text());
    }
}

void append_value_text(std::string& line, const Value& value) {
    switch (value.kind()) {
        case Kind::record:
        case Kind::choice:
            return append_parts_text(line, value.fields(), '{', '}');
        case Kind::array:
        case Kind::list:
        case Kind::map:
            return append_parts_text(line, ValueList(value), '[', ']');
        case Kind::optional:
            if (const auto held = value.items(); !held.empty()) return append_value_text(line, held[0]);
            line += "none";
            return;
        case Kind::entities: {
            std::size_t count = 0;
            for_each_table(value, [&](const EntityTable& table) { count += table.rows(); });
            line += std::to_string(count) + (count == 1 ? " entity" : " entities");
            return;
        }
        default:
            line += scalar_text(value);
    }
}

}  // namespace

std::string to_text(const Value& value) {
    std::string line;
    append_value_text(line, value);
    return line;
}

std::string to_text(Entity entity) { return detail::entity_id_text(entity); }

std::string detail::decimal_of(const Value& number) {
    if (number.kind() == Kind::f32) return float_decimal(single_of(number));
    if (number.kind() == Kind::f64) return float_decimal(double_of(number));
    return integral_decimal(number);
}

std::optional<double> detail::number_of(const Value& value) {
    switch (value.kind()) {
        case Kind::optional: {
            const ValueList held(value);
            return held.size() == 0 ? std::nullopt : number_of(held[0]);
        }
        case Kind::u64:
            return static_cast<double>(value.bits());
        case Kind::f32:
            return single_of(value);
        case Kind::f64:
            return double_of(value);
        case Kind::fixed:
            return static_cast<double>(value.integer()) / 65536;
        case Kind::angle:
            return static_cast<double>(value.integer()) * 360 / 65536;
        default:
            if (value.kind() != Kind::boolean && !is_integer(value.kind())) return std::nullopt;
            return static_cast<double>(value.integer());
    }
}

bool detail::is_finite_float(const Value& number) {
    return number.kind() == Kind::f32 ? std::isfinite(single_of(number)) : std::isfinite(double_of(number));
}

std::string detail::printable_path(std::string_view path) {
    // Its quotes and backslashes belong to the grammar, and are escaped already where they need to be.
    std::string text;
    for (std::size_t at = path.find_first_of("\"\\"); at != std::string_view::npos;
         at = path.find_first_of("\"\\")) {
        text += escape_text(path.substr(0, at)) + path[at];
        path.remove_prefix(at + 1);
    }
    return text + escape_text(path);
}

}  // namespace lockstep
