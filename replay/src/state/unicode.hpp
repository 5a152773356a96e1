#pragma once

#include <string>
#include <string_view>

namespace lockstep::detail {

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

/// `text` with backslash escapes for quotes, control characters and invalid bytes.
std::string escape_text(std::string_view text);

}  // namespace lockstep::detail
