#include "support/quoting.hpp"

#include <lockstep/replay/wording.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::cli {
namespace {

using platform::Shell;

std::string pasteable_in_sh(const std::string& word) {
    if (printable(word) == word) return platform::quote_for_sh(word);
    // Quotes are in octal too, so a shell that lacks this form still sees one harmless word.
    std::string quoted = "$'";
    for (const char letter : word) {
        const auto byte = static_cast<unsigned char>(letter);
        const auto digit = [byte](int shift) { return static_cast<char>('0' + (byte >> shift & 7)); };
        const std::string alone(1, letter);
        quoted +=
            platform::quote_for_sh(alone) == alone ? alone : std::string{'\\', digit(6), digit(3), digit(0)};
    }
    return quoted + "'";
}

/// cmd expands `%NAME%` even in quotes, and loses count at a quote within a word. A caret before each of its
/// marks, the quotes too, gets the text to the program as it is.
std::string pasteable_in_cmd(const std::string& word) {
    std::string escaped;
    for (const char letter : platform::quote_for_windows(word)) {
        if (std::string_view("\"%!^&|<>()").find(letter) != std::string_view::npos) escaped += '^';
        escaped += letter;
    }
    return escaped;
}

/// Only single quotes keep `$(...)` from running, and PowerShell counts the typographic ones among them.
/// Before version 7 it gives a program the text without escaping the quotes in it.
std::string pasteable_in_powershell(std::string word, Shell shell) {
    if (shell == Shell::powershell && word.find('"') != std::string::npos) {
        word = platform::quote_for_windows(word);
        word = word.substr(1, word.size() - 2);
    }
    std::string quoted = "'";
    for (std::string_view rest = word; !rest.empty();) {
        const char32_t code = detail::take_code_point(rest).value;
        if (code == '\'' || (code >= U'\u2018' && code <= U'\u201B')) detail::append_utf8(quoted, code);
        detail::append_utf8(quoted, code);
    }
    return quoted + "'";
}

/// Whether double quotes around it mean the same to cmd and to PowerShell.
bool suits_both_windows_shells(const std::string& word) {
    // The start of each typographic quote in UTF-8.
    constexpr std::string_view punctuation = "\xE2\x80";
    return word.find_first_of("\"%!$`") == std::string::npos && word.find(punctuation) == std::string::npos &&
           (!word.ends_with('\\') || platform::quote_for_windows(word) == word);
}

}  // namespace

std::string pasteable(const std::string& word, Shell shell) {
    if (shell == Shell::sh) return pasteable_in_sh(word);
    if (suits_both_windows_shells(word)) return platform::quote_for_windows(word);
    return shell == Shell::cmd ? pasteable_in_cmd(word) : pasteable_in_powershell(word, shell);
}

std::string pasteable_file(const std::filesystem::path& file) {
    const std::string path = file.string();
    return pasteable(path.starts_with('-') ? "./" + path : path);
}

std::string pasteable_program(const std::string& path, Shell shell) {
    const std::string word = pasteable(path, shell);
    // PowerShell would only print a command that starts with a string.
    return word != path && (shell == Shell::powershell || shell == Shell::pwsh) ? "& " + word : word;
}

}  // namespace lockstep::cli
