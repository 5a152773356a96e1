#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lockstep::script {

/// One token of Lua source.
struct Token {
    enum class Sort : std::uint8_t { word, number, text, symbol };

    Sort sort = Sort::symbol;
    /// A view into the source, with a string's quotes.
    std::string_view text;
    int line = 1;
};

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

constexpr bool is_word_letter(char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

/// Splits source where Lua does, leaving out comments. It leaves malformed tokens for Lua to report.
std::vector<Token> tokens_of(std::string_view source);

}  // namespace lockstep::script
