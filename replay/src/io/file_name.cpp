#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/file_name.hpp>

#include "format/chunk.hpp"

namespace lockstep {

bool has_suffix(const std::filesystem::path& path, std::string_view suffix) {
    std::string name = platform::path_text(path.filename());
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return name.ends_with(suffix);
}

bool is_clutter(const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    constexpr std::array endings{"~",         ".bak",        ".orig",           ".rej", ".swp", ".tmp",
                                 "thumbs.db", "desktop.ini", ":zone.identifier"};
    return name.starts_with('.') || (name.starts_with('#') && name.ends_with('#')) ||
           path.extension().string().starts_with(".tmp-") ||
           std::ranges::any_of(endings, [&](const char* ending) { return has_suffix(path, ending); });
}

bool is_read_only(const std::filesystem::path& path) {
    using std::filesystem::perms;
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    return is_regular_file(status) && (status.permissions() & (perms::owner_write | perms::group_write |
                                                               perms::others_write)) == perms::none;
}

std::string file_start(const std::filesystem::path& path, std::size_t size) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return {};
    std::string start(size, '\0');
    std::ifstream file(path, std::ios::binary);
    start.resize(
        static_cast<std::size_t>(file.read(start.data(), static_cast<std::streamsize>(size)).gcount()));
    return start;
}

bool is_replay_file(const std::filesystem::path& path) {
    return file_start(path, detail::replay_magic.size()) ==
           std::string(detail::replay_magic.begin(), detail::replay_magic.end());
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
