#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/fields/float_bits.hpp>
#include <lockstep/sim/fields/traits.hpp>

namespace lockstep::detail {
namespace {

template <class Float>
Float from_bits(std::uint64_t wide) {
    const auto bits = static_cast<Bits<sizeof(Float)>>(wide);
    Float number = 0;
    std::memcpy(&number, &bits, sizeof bits);
    return number;
}

double widened(Kind kind, std::uint64_t bits) {
    return kind == Kind::f32 ? from_bits<float>(bits) : from_bits<double>(bits);
}

template <class Float>
std::optional<std::uint64_t> parse_as(std::string_view text) {
    const std::optional<Float> number = loading::number_in<Float>(text);
    if (!number || std::isnan(*number)) return std::nullopt;
    // Standard libraries disagree on whether to refuse a number that rounds to 0, and with libc++, toml++
    // refuses a subnormal double.
    if (sizeof(Float) == 8 && std::fpclassify(*number) == FP_SUBNORMAL) return std::nullopt;
    if (*number == 0 && text.find_first_of("123456789") < text.find_first_of("eE")) return std::nullopt;
    return bits_of(*number);
}

double exact_value(FieldBound bound) { return static_cast<double>(bound.raw) / FieldBound::one; }

}  // namespace

std::optional<std::uint64_t> parse_float_bits(Kind kind, std::string_view text) {
    const DefaultFloatMode mode;
    return kind == Kind::f32 ? parse_as<float>(text) : parse_as<double>(text);
}

std::uint64_t float_bits_of(Kind kind, Fixed number) {
    const double exact = exact_value(number);
    return kind == Kind::f32 ? bits_of(static_cast<float>(exact)) : bits_of(exact);
}

Fixed fixed_of_float(Kind kind, std::uint64_t bits) { return Fixed::from_float(widened(kind, bits)); }

// A bound such as 0.1_fx is not the float 0.1, so the number is compared as its nearest `Fixed` would be.
bool float_is_within(Kind kind, std::uint64_t bits, const FieldBounds& bounds) {
    const double number = widened(kind, bits);
    const auto slack = [](FieldBound bound) {
        return bound.raw % FieldBound::one == 0 ? 0 : 0.5 / FieldBound::one;
    };
    return number >= exact_value(bounds.least) - slack(bounds.least) &&
           number <= exact_value(bounds.most) + slack(bounds.most);
}

}  // namespace lockstep::detail
