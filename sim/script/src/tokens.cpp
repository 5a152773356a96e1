#include "tokens.hpp"

#include <algorithm>
#include <string>

namespace lockstep::script {
namespace {

// Each function here takes the source from a token's start, and gives that token's length.

/// 0 unless `rest` starts with `[[` or `[=[` and the like.
std::size_t long_bracket_length(std::string_view rest) {
    if (!rest.starts_with('[')) return 0;
    const std::size_t second = rest.find_first_not_of('=', 1);
    if (second == std::string_view::npos || rest[second] != '[') return 0;
    const std::string closing = "]" + std::string(second - 1, '=') + "]";
    const std::size_t end = rest.find(closing, second);
    return end == std::string_view::npos ? rest.size() : end + closing.size();
}

std::size_t comment_length(std::string_view rest) {
    if (const std::size_t length = long_bracket_length(rest.substr(2))) return length + 2;
    return std::min(rest.find_first_of("\r\n"), rest.size());
}

std::size_t quoted_length(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() && rest[at] != rest[0]) at += rest[at] == '\\' ? 2 : 1;
    return std::min(at + 1, rest.size());
}

std::size_t word_length(std::string_view rest) {
    return static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_word_letter) -
                                    rest.begin());
}

/// An exponent's sign is left out, since the part before it is already refused as a float.
std::size_t number_length(std::string_view rest) {
    std::size_t at = 0;
    while (at < rest.size() && (is_word_letter(rest[at]) || rest[at] == '.')) ++at;
    return at;
}

std::size_t symbol_length(std::string_view rest) {
    for (const std::string_view symbol : {"...", "..", "<<", ">>", "<=", ">=", "==", "~=", "//", "::"}) {
        if (rest.starts_with(symbol)) return symbol.size();
    }
    return 1;
}

Token first_token(std::string_view rest, int line) {
    const auto take = [&](Token::Sort sort, std::size_t length) {
        return Token{sort, rest.substr(0, length), line};
    };
    if (is_digit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])))
        return take(Token::Sort::number, number_length(rest));
    if (is_word_letter(rest[0])) return take(Token::Sort::word, word_length(rest));
    if (rest[0] == '"' || rest[0] == '\'') return take(Token::Sort::text, quoted_length(rest));
    if (const std::size_t length = long_bracket_length(rest)) return take(Token::Sort::text, length);
    return take(Token::Sort::symbol, symbol_length(rest));
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source) {
    std::vector<Token> tokens;
    int line = 1;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source.starts_with("--")) {
            length = comment_length(source);
        } else if (std::string_view(" \t\r\n\f\v").find(source[0]) == std::string_view::npos) {
            tokens.push_back(first_token(source, line));
            length = tokens.back().text.size();
        }
        line += static_cast<int>(std::count(source.begin(), source.begin() + length, '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}

}  // namespace lockstep::script
