#include <algorithm>
#include <cctype>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/system.hpp>

namespace lockstep::platform {
namespace {

bool is_plain_word(const std::string& word, std::string_view marks) {
    return !word.empty() && std::ranges::all_of(word, [&](unsigned char letter) {
        return letter < 0x80 &&
               (std::isalnum(letter) != 0 || marks.find(static_cast<char>(letter)) != std::string::npos);
    });
}

}  // namespace

std::string quote_for_sh(const std::string& word) {
    if (is_plain_word(word, "/.-_")) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

// A backslash is an ordinary letter, except in a run that ends at a quote. There each pair stands for one,
// and an odd one makes the quote a letter.
std::string quote_for_windows(const std::string& word) {
    if (is_plain_word(word, "/.-_\\:")) return word;
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

std::string quote_word(const std::string& word) {
    return is_windows ? quote_for_windows(word) : quote_for_sh(word);
}

std::string command_line(const std::vector<std::string>& words) {
    std::string line = is_windows ? "" : "exec";
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + quote_word(word);
    return line;
}

std::string shell_command(const std::string& script) {
    // With /s, cmd takes off the outer quotes and leaves all between them alone.
    return is_windows ? "cmd.exe /d /s /c \"" + script + '"' : script;
}

}  // namespace lockstep::platform
