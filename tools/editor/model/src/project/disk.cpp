#include "project/disk.hpp"

#include <chrono>

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::editor {

FileText text_in(const ContentFiles& files, const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? FileText() : found->second;
}

void put_text(ContentFiles& files, const std::string& name, const FileText& text) {
    if (text) {
        files[name] = *text;
    } else {
        files.erase(name);
    }
}

ContentFiles read_project_folder(const std::filesystem::path& folder, const ContentKinds& kinds) {
    std::error_code ignored;
    if (std::filesystem::status(folder, ignored).type() == std::filesystem::file_type::not_found) return {};
    try {
        return read_content(folder, kinds);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::empty) return {};
        throw;
    }
}

std::optional<std::string> folder_stamp(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    constexpr std::size_t most_entries = 20'000;
    const auto settled = fs::file_time_type::clock::now() - std::chrono::seconds(2);
    std::string stamp;
    std::size_t entries = 0;
    try {
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink),
             end;
             entry != end; ++entry) {
            if (++entries > most_entries) return std::nullopt;
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file()) {
                const fs::file_time_type time = entry->last_write_time();
                if (time > settled) return std::nullopt;
                stamp += entry->path().string() + '\0' + std::to_string(entry->file_size()) + ' ' +
                         std::to_string(static_cast<std::int64_t>(time.time_since_epoch().count())) + '\0';
            }
        }
    } catch (const fs::filesystem_error&) {
        return std::nullopt;
    }
    return stamp;
}

void write_whole_file(const std::filesystem::path& path, const std::string& text) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) throw Error(path.parent_path().string() + ": cannot make this folder: " + error.message());
    AtomicFile file(path);
    file.write(text);
    file.commit();
}

void remove_project_file(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::remove(path, error);
    if (error) throw Error(path.string() + ": cannot remove this file: " + error.message());
}

}  // namespace lockstep::editor
