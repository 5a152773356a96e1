#include "support/quoting.hpp"

#include <algorithm>
#include <cctype>

#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {
namespace {

bool is_plain_to_shell(unsigned char letter) {
    return letter < 0x80 &&
           (std::isalnum(letter) != 0 || letter == '/' || letter == '.' || letter == '-' || letter == '_');
}

}  // namespace

std::string quote_for_shell(const std::string& word) {
    if (!word.empty() && std::ranges::all_of(word, is_plain_to_shell)) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

std::string pasteable(const std::string& word) {
    if (printable(word) == word) return quote_for_shell(word);
    // Quotes are in octal too, so a shell that lacks this form still sees one harmless word.
    std::string quoted = "$'";
    for (const char letter : word) {
        const auto byte = static_cast<unsigned char>(letter);
        const auto digit = [byte](int shift) { return static_cast<char>('0' + (byte >> shift & 7)); };
        quoted += is_plain_to_shell(byte) ? std::string(1, letter)
                                          : std::string{'\\', digit(6), digit(3), digit(0)};
    }
    return quoted + "'";
}

std::string pasteable_file(const std::filesystem::path& file) {
    const std::string path = file.string();
    return pasteable(path.starts_with('-') ? "./" + path : path);
}

}  // namespace lockstep::cli
