#include <lockstep/sim/fields/value_text.hpp>
#include <lockstep/sim/math/text.hpp>

namespace lockstep::detail {
namespace {

/// A name or an enumerator needs quotes only where it could be taken for punctuation.
std::string key_word(std::string_view word) {
    const bool plain = word.find_first_of("[]{},\"\\") == std::string_view::npos && word != "*";
    return plain ? std::string(word) : quoted_text(word);
}

std::string key_parts_text(const Value& key) {
    std::string text;
    const auto add = [&](const std::string& part) { text.append(text.empty() ? "" : ", ").append(part); };
    for (const Field& field : key.fields()) add(key_word(field.name) + ": " + key_text(field.value));
    for (const Value& item : key.items()) add(key_text(item));
    return text;
}

}  // namespace

std::string integral_decimal(const Value& number) {
    switch (number.kind()) {
        case Kind::fixed:
            return to_string(Fixed::from_raw(static_cast<std::int32_t>(number.integer())));
        case Kind::angle:
            return to_string(Angle::from_raw(number.integer()));
        case Kind::u64:
            return std::to_string(number.bits());
        case Kind::boolean:
            if (number.bits() <= 1) return number.bits() == 1 ? "true" : "false";
            [[fallthrough]];
        default:
            return std::to_string(number.integer());
    }
}

std::string hex_of(const Value& scalar) {
    constexpr std::string_view digits = "0123456789abcdef";
    const std::uint64_t bits = scalar.bits();
    std::string text = "0x";
    for (std::size_t digit = 2 * scalar.bytes().size(); digit-- > 0;)
        text += digits[(bits >> (4 * digit)) & 0xf];
    return text;
}

std::string name_of(const Value& name) {
    return name.text().empty() && name.bits() != 0 ? hex_of(name) : std::string(name.text());
}

std::string entity_id_text(Entity entity) {
    if (!entity) return "none";
    const std::string text = "#" + std::to_string(entity.index);
    return entity.generation > 1 ? text + "/" + std::to_string(entity.generation) : text;
}

std::string quoted_text(std::string_view text) {
    std::string written = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') written += '\\';
        written += letter;
    }
    return written + '"';
}

std::string key_text(const Value& key) {
    switch (key.kind()) {
        case Kind::f32:
        case Kind::f64:
            return hex_of(key);
        case Kind::name:
            if (key.bits() == 0) return "none";
            return key.text() == "none" ? quoted_text("none") : key_word(name_of(key));
        case Kind::entity:
            return entity_id_text(key.entity());
        case Kind::text:
            return quoted_text(key.text());
        case Kind::record:
        case Kind::choice:
            return '{' + key_parts_text(key) + '}';
        case Kind::array:
        case Kind::list:
        case Kind::map:
        case Kind::entities:
            return '[' + key_parts_text(key) + ']';
        case Kind::optional: {
            if (key.items().empty()) return "none";
            const std::string held = key_parts_text(key);
            return held == "none" ? quoted_text(held) : held;
        }
        default:
            return key.text().empty() ? integral_decimal(key) : key_word(key.text());
    }
}

}  // namespace lockstep::detail
