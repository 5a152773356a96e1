#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_content_entries = 10'000;
constexpr std::uintmax_t most_content_mib = 32;
constexpr int most_content_levels = 32;

bool is_clutter(const fs::path& path) {
    const std::string name = path.filename().string();
    constexpr std::array endings{"~",         ".bak",        ".orig",           ".rej", ".swp", ".tmp",
                                 "thumbs.db", "desktop.ini", ":zone.identifier"};
    return name.starts_with('.') || (name.starts_with('#') && name.ends_with('#')) ||
           path.extension().string().starts_with(".tmp-") ||
           std::ranges::any_of(endings, [&](const char* ending) { return has_suffix(path, ending); });
}

std::string read_content_file(const fs::path& path, std::uintmax_t size) {
    std::string text(static_cast<std::size_t>(size), '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error(path.string() + ": cannot read this content file: " + std::strerror(errno));
    if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
        throw Error(path.string() + ": cannot read all of this content file");
    }
    return text;
}

ContentFiles collect_content(const fs::path& folder) {
    const auto too_much = [&](const std::string& limit) {
        return Error(folder.string() + ": content is limited to " + limit +
                     "; name the folder that holds only the game's data");
    };
    ContentFiles files;
    std::size_t entries = 0;
    std::uintmax_t bytes = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink), end;
         entry != end; ++entry) {
        if (is_clutter(entry->path())) {
            entry.disable_recursion_pending();
            continue;
        }
        if (++entries > most_content_entries)
            throw too_much(std::to_string(most_content_entries) + " files and folders");
        if (entry.depth() >= most_content_levels)
            throw too_much(std::to_string(most_content_levels) + " levels of folders");
        if (!entry->exists())
            throw Error(entry->path().string() + ": this link leads nowhere; mend or remove it");
        if (!entry->is_regular_file()) continue;
        const std::uintmax_t size = entry->file_size();
        bytes += size;
        if (bytes > most_content_mib << 20) throw too_much(std::to_string(most_content_mib) + " MiB");
        files[entry->path().lexically_relative(folder).generic_string()] =
            read_content_file(entry->path(), size);
    }
    return files;
}

}  // namespace

ContentFiles read_content(const fs::path& folder) {
    try {
        ContentFiles files = collect_content(folder);
        if (files.empty()) throw Error(folder.string() + ": this folder has no content files");
        return files;
    } catch (const fs::filesystem_error& error) {
        const fs::path& place = error.path1().empty() ? folder : error.path1();
        throw Error(place.string() + ": cannot read the content folder: " + error.code().message());
    }
}

}  // namespace lockstep
