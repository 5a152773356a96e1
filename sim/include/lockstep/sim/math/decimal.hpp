#pragma once

/// Exact reading of decimal text, shared by the literals and the run-time parsers.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace lockstep::detail {

/// The largest whole part that a decimal may have.
inline constexpr std::int64_t max_decimal_whole = 999'999'999;

/// Whether the digit separators of C++ source are allowed.
enum class DecimalSyntax : std::uint8_t { text, literal };

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Removes a leading sign and tells whether it was a minus.
constexpr bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

/// Counts the digits of `text`, or returns -1 if it holds anything else.
constexpr std::int64_t count_digits(std::string_view text, DecimalSyntax syntax) {
    std::int64_t count = 0;
    for (const char letter : text) {
        if (is_digit(letter)) {
            ++count;
        } else if (letter != '\'' || syntax != DecimalSyntax::literal) {
            return -1;
        }
    }
    return count;
}

/// Reads a signed exponent. It stops growing once it is beyond the length of any text.
constexpr std::optional<std::int64_t> read_exponent(std::string_view text, DecimalSyntax syntax) {
    const bool negative = take_sign(text);
    if (count_digits(text, syntax) <= 0) return std::nullopt;
    std::int64_t exponent = 0;
    for (const char letter : text) {
        if (is_digit(letter) && exponent < (std::int64_t{1} << 56)) exponent = exponent * 10 + (letter - '0');
    }
    return negative ? -exponent : exponent;
}

/// Rounds down `2^17` times the number whose decimal point follows `point` of the digits in `digits`.
constexpr std::optional<std::int64_t> scale_digits(std::string_view digits, std::int64_t point) {
    std::int64_t whole = 0;
    for (; point > 0 && !digits.empty(); digits.remove_prefix(1)) {
        if (!is_digit(digits.front())) continue;
        whole = whole * 10 + (digits.front() - '0');
        if (whole > max_decimal_whole) return std::nullopt;
        --point;
    }
    for (; point > 0 && whole != 0; --point) {
        whole *= 10;
        if (whole > max_decimal_whole) return std::nullopt;
    }
    // Long multiplication from the last digit: the carry into the whole part is exact at any length.
    std::int64_t carry = 0;
    for (; !digits.empty(); digits.remove_suffix(1)) {
        if (is_digit(digits.back())) carry = ((std::int64_t{digits.back() - '0'} << 17) + carry) / 10;
    }
    for (; point < 0 && carry != 0; ++point) carry /= 10;
    return (whole << 17) + carry;
}

/// The decimal in `text` times `65536 / unit`, to the nearest integer with ties away from zero.
constexpr std::optional<std::int64_t> read_decimal(std::string_view text, std::int64_t unit,
                                                   DecimalSyntax syntax) {
    constexpr std::size_t none = std::string_view::npos;
    const bool negative = take_sign(text);
    const std::size_t mark = text.find_first_of("eE");
    const std::optional<std::int64_t> exponent =
        mark == none ? std::optional<std::int64_t>(0) : read_exponent(text.substr(mark + 1), syntax);
    const std::string_view digits = text.substr(0, mark);
    const std::size_t point = digits.find('.');
    const std::int64_t before = count_digits(digits.substr(0, point), syntax);
    const std::int64_t after = point == none ? 0 : count_digits(digits.substr(point + 1), syntax);
    if (!exponent || before < 0 || after < 0 || before + after == 0) return std::nullopt;

    const std::optional<std::int64_t> halves = scale_digits(digits, before + *exponent);
    if (!halves) return std::nullopt;
    const std::int64_t rounded = (*halves + unit) / (2 * unit);
    return negative ? -rounded : rounded;
}

/// Not constexpr, so a literal that reaches it fails to compile with this name in the message.
inline void literal_is_out_of_range_or_not_decimal() {}

}  // namespace lockstep::detail
