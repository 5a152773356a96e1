#include "field_checks.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/math/text.hpp>

#include "lookup.hpp"

namespace lockstep::editor::commands {
namespace {

std::string limit_text(double limit) {
    const auto format = std::abs(limit) > 1e20 ? std::chars_format::scientific : std::chars_format::fixed;
    std::string text(32, '\0');
    const char* end = std::to_chars(text.data(), text.data() + text.size(), limit, format).ptr;
    text.resize(static_cast<std::size_t>(end - text.data()));
    return text;
}

template <class Whole>
std::optional<double> whole_value(const std::string& text) {
    const auto whole = loading::number_in<Whole>(text);
    return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

bool number_fits(const FieldType& type, const std::string& text) {
    std::optional<double> number;
    if (type.kind == FieldKind::integer) {
        number = text.starts_with('-') ? whole_value<std::int64_t>(text) : whole_value<std::uint64_t>(text);
    } else if (type.kind == FieldKind::floating) {
        number = loading::number_in<double>(text);
    } else if (const std::optional<Fixed> fixed = parse_fixed(text)) {
        number = static_cast<double>(fixed->raw()) / Fixed::raw_one;
    }
    return number && *number >= type.least && *number <= type.most;
}

}  // namespace

void check_field_value(const Document& document, const FieldValue& field, const Datum& value) {
    const FieldType& type = *field.type;
    const auto require = [&](bool met, const std::string& wanted) {
        if (!met) throw Error(to_text(field.path) + " must be " + wanted);
    };
    const bool number = value.form == Datum::Form::number;
    if (type.kind == FieldKind::integer || type.kind == FieldKind::decimal ||
        type.kind == FieldKind::floating) {
        require(number && number_fits(type, value.text),
                (type.kind == FieldKind::integer ? "a whole number from " : "a number from ") +
                    limit_text(type.least) + " to " + limit_text(type.most));
    } else if (type.kind == FieldKind::angle) {
        require(number && parse_degrees(value.text), "a number of degrees");
    } else if (type.kind == FieldKind::boolean) {
        require(value.form == Datum::Form::boolean, "true or false");
    } else if (type.kind == FieldKind::record || type.kind == FieldKind::array) {
        require(value.form == Datum::Form::table || value.form == Datum::Form::array, "a table or an array");
    } else {
        require(value.form == Datum::Form::string, "a name");
    }
    if (type.kind == FieldKind::choice && std::ranges::count(type.choices, value.text) == 0)
        throw Error(to_text(field.path) + " cannot be " + loading::quote(value.text) + "; " +
                    suggest(value.text, type.choices));
    if (type.kind == FieldKind::resource && !value.text.empty())
        require_defined(document, "resource", value.text);
}

}  // namespace lockstep::editor::commands
