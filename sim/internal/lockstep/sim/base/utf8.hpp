#pragma once

/// From a file's bytes to UTF-8, and from UTF-8 to characters.

#include <cstddef>
#include <string>
#include <string_view>

namespace lockstep::detail {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view utf16_little_mark = "\xFF\xFE";
inline constexpr std::string_view utf16_big_mark = "\xFE\xFF";

/// The one of these marks that `bytes` starts with, or else nothing.
std::string_view byte_order_mark(std::string_view bytes);

/// The text of a file, without byte-order marks at its start. UTF-16 is known by its mark; all else is taken
/// as it is, valid or not. Throws `Error`, naming `file`, for broken UTF-16.
std::string to_utf8(std::string_view bytes, std::string_view file);

/// The offset of the first byte that is not valid UTF-8, or else the size.
std::size_t end_of_utf8(std::string_view text);

/// Whether it is any byte of a character but the first.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

struct CodePoint {
    /// The byte itself where it is not valid UTF-8, which is also its meaning in Latin-1.
    char32_t value = 0;
    bool valid = true;
};

/// Takes one character, or one invalid byte, off the front of `text`, which must not be empty.
CodePoint take_code_point(std::string_view& text);

void append_utf8(std::string& out, char32_t code);

/// Whether a character could command a terminal, break a line or reorder the text around it.
bool is_control_character(char32_t code);

}  // namespace lockstep::detail
