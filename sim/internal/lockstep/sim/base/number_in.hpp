#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace lockstep::loading {

/// The number that all of `text` spells, if the type can hold it.
template <std::integral Number>
std::optional<Number> number_in(std::string_view text, int base = 10) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// Through a stream, since libc++ 19 has no `from_chars` for floats.
template <std::floating_point Number>
std::optional<Number> number_in(std::string_view text) {
    using Limits = std::numeric_limits<Number>;
    if (text == "inf" || text == "-inf") return text == "inf" ? Limits::infinity() : -Limits::infinity();
    if (text == "nan" || text == "-nan") return text == "nan" ? Limits::quiet_NaN() : -Limits::quiet_NaN();
    if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
        return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    Number number{};
    stream >> number;
    // libc++ takes a subnormal number for a failure.
    if (!stream.eof() || (stream.fail() && std::fpclassify(number) != FP_SUBNORMAL)) return std::nullopt;
    return number;
}

}  // namespace lockstep::loading
