#include "csv/values.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <lockstep/sim/base/error.hpp>

#include "csv/cells.hpp"

namespace lockstep::detail {
namespace {

/// What a number means under one convention for its marks.
struct NumberReading {
    /// Clamped to far outside any column's range.
    std::int64_t whole = 0;
    bool has_fraction = false;

    friend bool operator==(const NumberReading&, const NumberReading&) = default;
};

bool only_digits(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

/// Takes a sign off the front of `text`, and tells whether it was a minus.
bool take_minus(std::string_view& text) {
    const bool minus = text.starts_with('-');
    if (minus || text.starts_with('+')) text.remove_prefix(1);
    return minus;
}

/// The digits of `1234` or `1,234`; nothing unless one separator sets off every group of three.
std::optional<std::string> ungroup(std::string_view text, char decimal_mark) {
    const std::size_t first = text.find_first_not_of("0123456789");
    if (first == std::string_view::npos) return std::string(text);
    const char separator = text[first];
    if (first == 0 || first > 3 || text[0] == '0' || separator == decimal_mark ||
        std::string_view(",. '").find(separator) == std::string_view::npos) {
        return std::nullopt;
    }
    std::string digits(text.substr(0, first));
    for (text.remove_prefix(first); !text.empty(); text.remove_prefix(4)) {
        if (text.size() < 4 || text[0] != separator || !only_digits(text.substr(1, 3))) return std::nullopt;
        digits += text.substr(1, 3);
    }
    return digits;
}

/// Takes `e+03` off the end of `text`. Gives 0 if there is none, and nothing if it is malformed.
std::optional<int> take_exponent(std::string_view& text) {
    const std::size_t at = text.find('e');
    if (at == std::string_view::npos) return 0;
    std::string_view digits = text.substr(at + 1);
    text = text.substr(0, at);
    const bool minus = take_minus(digits);
    if (digits.empty() || digits.size() > 3 || !only_digits(digits)) return std::nullopt;
    return std::stoi(std::string(digits)) * (minus ? -1 : 1);
}

std::optional<NumberReading> read_number(std::string_view text, char decimal_mark) {
    const bool minus = take_minus(text);
    const bool scientific = text.find('e') != std::string_view::npos;
    const std::optional<int> exponent = take_exponent(text);
    const std::size_t mark = std::min(text.find(decimal_mark), text.size());
    const std::string_view decimals = text.substr(std::min(mark + 1, text.size()));
    // Nobody groups thousands in 1.200E+03.
    if (scientific && !only_digits(text.substr(0, mark))) return std::nullopt;
    std::optional<std::string> digits = ungroup(text.substr(0, mark), decimal_mark);
    if (!exponent || !digits || !only_digits(decimals) || (digits->empty() && decimals.empty())) {
        return std::nullopt;
    }
    const auto point = static_cast<std::size_t>(std::max<std::ptrdiff_t>(std::ssize(*digits) + *exponent, 0));
    *digits += decimals;
    digits->resize(std::max(digits->size(), point), '0');

    NumberReading reading{.has_fraction = digits->find_first_not_of('0', point) != std::string::npos};
    for (std::size_t i = 0; i < point; ++i) {
        reading.whole = std::min(reading.whole * 10 + ((*digits)[i] - '0'), std::int64_t{1} << 40);
    }
    if (minus) reading.whole = -reading.whole;
    return reading;
}

}  // namespace

std::int32_t parse_csv_number(std::string_view cell, const Control& column, char decimal_mark) {
    if (column.kind == ControlKind::button && (cell == "true" || cell == "false"))
        return cell == "true" ? 1 : 0;
    const auto fits = [&](const std::optional<NumberReading>& reading) {
        return reading && !reading->has_fraction && reading->whole >= column.min &&
               reading->whole <= column.max;
    };
    const std::optional<NumberReading> likely = read_number(cell, decimal_mark);
    const std::optional<NumberReading> other = cell.find_first_of(".,") != std::string_view::npos
                                                   ? read_number(cell, decimal_mark == '.' ? ',' : '.')
                                                   : likely;
    if (fits(likely) && fits(other) && likely != other) {
        const auto [low, high] = std::minmax(likely->whole, other->whole);
        throw Error("is ambiguous; write either " + std::to_string(low) + " or " + std::to_string(high));
    }
    if (fits(likely)) return static_cast<std::int32_t>(likely->whole);
    // 12.345 must not become twelve thousand merely because a fraction is not allowed.
    if (fits(other) && !(likely && likely->has_fraction)) return static_cast<std::int32_t>(other->whole);

    const std::string range = std::to_string(column.min) + " to " + std::to_string(column.max);
    const std::string wanted = "; write a whole number from " + range;
    if (cell.empty()) throw Error("is empty" + wanted);
    if (!likely && !other) throw Error("is not a number" + wanted);
    if (fits(other))
        throw Error("is a fraction, or else ambiguous" + wanted + ", with no thousands separator");
    if ((likely ? likely : other)->has_fraction) throw Error("is a fraction" + wanted);
    throw Error("is out of range" + wanted);
}

std::vector<Term> parse_csv_commands(std::string_view cell, const CommandTypes& types) {
    try {
        std::vector<Term> commands = parse_commands(cell);
        for (Term& command : commands) {
            // Hex is the same in either case, also to the check of a repeated row.
            command.text = plain_cell(command.text);
            encode_command(command, types, any_tag);
        }
        return commands;
    } catch (const Error& error) {
        throw Error(std::string("is not a list of commands: ") + error.what());
    }
}

}  // namespace lockstep::detail
