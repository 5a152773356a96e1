// After its first line, a recovery file has the name, the old text and the new text of each file, then `end`.
// Each of the three is its size on a line, then its bytes and a line break; a size of -1 means no file.
#include "project/recovery.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::editor {
namespace {

constexpr std::string_view recovery_name = ".lockstep-recovery";
constexpr std::string_view recovery_mark = "lockstep editor recovery 1\n";

bool take_recovery_mark(std::istream& in) {
    std::string mark(recovery_mark.size(), '\0');
    return in.read(mark.data(), static_cast<std::streamsize>(mark.size())) && mark == recovery_mark;
}

std::string recovery_field(const FileText& text) {
    return text ? std::to_string(text->size()) + '\n' + *text + '\n' : "-1\n";
}

bool take_recovery_field(std::istream& in, FileText& text) {
    constexpr std::streamsize most_bytes = 64 << 20;
    std::streamsize size = 0;
    if (!(in >> size) || in.get() != '\n' || size < -1 || size > most_bytes) return false;
    if (size == -1) return true;
    return in.read(text.emplace(static_cast<std::size_t>(size), '\0').data(), size) && in.get() == '\n';
}

bool stays_in_folder(const std::filesystem::path& name) {
    return name.has_filename() && !name.has_root_path() &&
           std::none_of(name.begin(), name.end(), [](const auto& part) { return part == ".."; });
}

}  // namespace

std::vector<FileChange> changes_between(const ContentFiles& before, const ContentFiles& after) {
    std::vector<FileChange> changes;
    for (const auto& [name, text] : after) {
        if (!stays_in_folder(name)) throw Error(name + ": a content file must lie within the content folder");
        if (FileText old = text_in(before, name); old != text)
            changes.push_back({name, std::move(old), text});
    }
    for (const auto& [name, text] : before) {
        if (!after.contains(name)) changes.push_back({name, text, std::nullopt});
    }
    return changes;
}

std::filesystem::path new_recovery_path(const std::filesystem::path& folder) {
    return vacant_path(folder / recovery_name, "");
}

std::vector<std::filesystem::path> find_recoveries(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(recovery_name) || !entry.is_regular_file(ignored) ||
            name.find_first_not_of("-0123456789", recovery_name.size()) != std::string::npos)
            continue;
        std::ifstream in(entry.path(), std::ios::binary);
        if (take_recovery_mark(in)) found.push_back(entry.path());
    }
    std::ranges::sort(found, {}, [&](const std::filesystem::path& path) {
        return std::pair(std::filesystem::last_write_time(path, ignored), path);
    });
    return found;
}

void write_recovery(const std::filesystem::path& path, const std::vector<FileChange>& changes) {
    std::string text(recovery_mark);
    for (const FileChange& change : changes)
        text += recovery_field(change.name) + recovery_field(change.before) + recovery_field(change.after);
    write_whole_file(path, text + "end\n");
}

std::vector<FileChange> read_recovery(const std::filesystem::path& path) {
    std::ifstream in(path, std::ios::binary);
    std::vector<FileChange> changes;
    for (bool sound = take_recovery_mark(in); sound;) {
        if (in.peek() == 'e') return changes;
        FileText name;
        FileChange& change = changes.emplace_back();
        sound = take_recovery_field(in, name) && take_recovery_field(in, change.before) &&
                take_recovery_field(in, change.after);
        change.name = name.value_or("");
        sound = sound && stays_in_folder(change.name);
    }
    throw Error(path.string() +
                ": this recovery file is damaged; copy what you need from it, then discard it");
}

}  // namespace lockstep::editor
