#include "state/scalar.hpp"

#include <bit>
#include <cmath>

#include <fmt/core.h>

#include <lockstep/sim/math/text.hpp>

namespace lockstep::detail {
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

}  // namespace

std::string decimal_of(const Value& number) {
    switch (number.kind()) {
        case Kind::f32:
            return float_decimal(single_of(number));
        case Kind::f64:
            return float_decimal(double_of(number));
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

bool is_finite_float(const Value& number) {
    return number.kind() == Kind::f32 ? std::isfinite(single_of(number)) : std::isfinite(double_of(number));
}

std::string hex_of(const Value& scalar) {
    return fmt::format("0x{:0{}x}", scalar.bits(), 2 * scalar.bytes().size());
}

std::string name_of(const Value& name) {
    return name.text().empty() && name.bits() != 0 ? hex_of(name) : std::string(name.text());
}

}  // namespace lockstep::detail
