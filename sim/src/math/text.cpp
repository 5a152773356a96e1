#include <lockstep/sim/math/text.hpp>

namespace lockstep {
namespace {

/// Writes `scaled / scale`, where `scale` is a power of ten.
std::string write_decimal(std::int64_t scaled, std::int64_t scale) {
    std::string text;
    for (std::int64_t place = 1; place <= scale || scaled != 0; place *= 10, scaled /= 10) {
        if (place == scale && place != 1) text.insert(text.begin(), '.');
        text.insert(text.begin(), static_cast<char>('0' + scaled % 10));
    }
    return text;
}

/// The shortest decimal that rounds to `steps`, where a step is `unit / 65536`. Five places always suffice.
std::string shortest_decimal(std::int64_t steps, std::int64_t unit) {
    for (std::int64_t scale = 1;; scale *= 10) {
        const std::int64_t scaled = detail::divide_rounded(steps * unit * scale, Fixed::raw_one);
        if (detail::divide_rounded(scaled * Fixed::raw_one, unit * scale) == steps) {
            return write_decimal(scaled, scale);
        }
    }
}

}  // namespace

std::optional<Fixed> parse_fixed(std::string_view text) {
    const auto raw = detail::read_decimal(text, 1, detail::DecimalSyntax::text);
    if (!raw || *raw != static_cast<std::int32_t>(*raw)) return std::nullopt;
    return Fixed::from_raw(static_cast<std::int32_t>(*raw));
}

std::optional<Angle> parse_degrees(std::string_view text) {
    const auto raw = detail::read_decimal(text, 360, detail::DecimalSyntax::text);
    if (!raw) return std::nullopt;
    return Angle::from_raw(*raw);
}

std::string to_string(Fixed value) {
    const std::int64_t raw = value.raw();
    return raw < 0 ? "-" + shortest_decimal(-raw, 1) : shortest_decimal(raw, 1);
}

std::string to_string(Angle angle) { return shortest_decimal(angle.raw(), 360); }

}  // namespace lockstep
