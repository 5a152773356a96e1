#include <string>

#include <lockstep/replay/file_name.hpp>

#include "io/file.hpp"

namespace lockstep {

bool has_suffix(const std::filesystem::path& path, std::string_view suffix) {
    std::string name = detail::path_text(path.filename());
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return name.ends_with(suffix);
}

std::filesystem::path vacant_path(const std::filesystem::path& stem, const std::string& suffix) {
    for (int number = 1;; ++number) {
        std::filesystem::path path = stem;
        path += number == 1 ? suffix : '-' + std::to_string(number) + suffix;
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return path;
    }
}

}  // namespace lockstep
