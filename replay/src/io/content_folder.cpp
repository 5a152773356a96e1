#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_content_entries = 10'000;
constexpr std::uintmax_t most_content_mib = 32;
constexpr int most_content_levels = 32;

constexpr std::size_t most_named_files = 10;

std::string lower_file_name(const fs::path& path) {
    std::string name = path.filename().string();
    for (char& letter : name)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return name;
}

std::string kind_of_file(const fs::path& path) {
    const std::string name = lower_file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? name : name.substr(dot);
}

ContentKinds with_kinds_of(const ContentFiles& files, ContentKinds kinds) {
    for (const auto& [path, text] : files) kinds.insert(kind_of_file(path));
    return kinds;
}

}  // namespace

// Notepad adds `.txt` and hides it, a browser adds ` (1)`, and a hand slips. Each would leave a file out of
// a match that its author believes to have it.
void refuse_misnamed_content(const fs::path& path, const ContentKinds& kinds) {
    const std::string name = lower_file_name(path);
    const std::string kind = kind_of_file(path);
    for (const std::string& meant : kinds) {
        const bool disguised = meant != ".txt" && name.ends_with(meant + ".txt") &&
                               (meant == ".toml" || !kinds.contains(".txt"));
        // Endings of three letters lie too close together to tell a slip from another format.
        const bool mistyped =
            !kinds.contains(kind) && (kind.starts_with(meant + ' ') || kind.starts_with(meant + '(') ||
                                      (meant == ".toml" && near_miss(kind, std::array{meant}) != nullptr));
        if (!disguised && !mistyped) continue;
        const std::size_t stem = name.size() - kind.size() - (disguised ? meant.size() : 0);
        throw Error(
            fmt::format("{}: the game would not read this file; did you mean '{}{}'? Rename or remove it",
                        path.string(), path.filename().string().substr(0, stem), meant));
    }
}

namespace {

std::string left_out_text(const fs::path& folder, std::vector<std::string> names, const ContentKinds& kinds) {
    std::ranges::sort(names);
    const std::size_t count = names.size();
    if (count > most_named_files) {
        names.resize(most_named_files);
        names.push_back(fmt::format("and {} more", count - most_named_files));
    }
    return fmt::format("{}: left out {}, since the game takes only these kinds of file: {}", folder.string(),
                       fmt::join(names, ", "), fmt::join(kinds, " "));
}

std::string read_content_file(const fs::path& path, std::uintmax_t size) {
    std::string text(static_cast<std::size_t>(size), '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw Error({path.string()},
                    "cannot read this content file: " + std::generic_category().message(errno));
    if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
        throw Error({path.string()}, "cannot read all of this content file");
    }
    return text;
}

ContentFiles collect_content(const fs::path& folder, const ContentKinds& kinds,
                             std::vector<std::string>& others) {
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
            throw Error({entry->path().string()}, "this link leads nowhere; mend or remove it");
        if (!entry->is_regular_file()) continue;
        const std::string name = entry->path().lexically_relative(folder).generic_string();
        refuse_misnamed_content(entry->path(), kinds);
        if (!kinds.contains(kind_of_file(name))) {
            others.push_back(name);
            continue;
        }
        const std::uintmax_t size = entry->file_size();
        bytes += size;
        if (bytes > most_content_mib << 20) throw too_much(std::to_string(most_content_mib) + " MiB");
        files[name] = read_content_file(entry->path(), size);
    }
    return files;
}

}  // namespace

ContentKinds content_kinds(const GameInfo& game) {
    ContentKinds kinds;
    for (const std::string& ending : game.content_kinds) kinds.insert(kind_of_file(ending));
    return with_kinds_of(game.content, std::move(kinds));
}

ContentKinds looks_kinds(const ContentFiles& own) {
    return with_kinds_of(
        own, {".bin", ".flac", ".glb", ".gltf", ".jpeg", ".jpg", ".ogg", ".png", ".toml", ".wav"});
}

ContentFiles read_content(const fs::path& folder, const ContentKinds& kinds, const LeftOut& left_out) {
    try {
        std::vector<std::string> others;
        ContentFiles files = collect_content(folder, kinds, others);
        if (left_out && !others.empty()) left_out(left_out_text(folder, std::move(others), kinds));
        if (files.empty())
            throw Error({folder.string()}, "this folder has no content files", ErrorCode::empty);
        return files;
    } catch (const fs::filesystem_error& error) {
        const fs::path& place = error.path1().empty() ? folder : error.path1();
        throw Error({place.string()}, "cannot read the content folder: " + error.code().message());
    }
}

}  // namespace lockstep
