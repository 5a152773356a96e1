#include <lockstep/replay/state/text.hpp>

#include "state/scalar.hpp"
#include "state/unicode.hpp"

namespace lockstep {
namespace {

/// A container takes no more parts once the line is this long.
constexpr std::size_t abbreviated_width = 60;

void append_value_text(std::string& line, const Value& value);

void append_value_text(std::string& line, const Field& field) {
    line += detail::escape_text(field.name) + ": ";
    append_value_text(line, field.value);
}

template <class Part>
void append_parts_text(std::string& line, const std::vector<Part>& parts, char open, char close) {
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
            return append_parts_text(line, value.items(), '[', ']');
        case Kind::optional:
            if (const auto held = value.items(); !held.empty()) return append_value_text(line, held[0]);
            line += "none";
            return;
        case Kind::entities: {
            const std::size_t count = value.entities().size();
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

std::string to_text(Entity entity) {
    if (!entity) return "none";
    const std::string text = "#" + std::to_string(entity.index);
    return entity.generation > 1 ? text + "/" + std::to_string(entity.generation) : text;
}

}  // namespace lockstep
