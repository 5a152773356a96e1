#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/disk.hpp"

namespace lockstep::editor {

struct FileChange {
    std::string name;
    FileText before;
    FileText after;
};

/// Throws `Error` for a name that leads out of the folder.
std::vector<FileChange> changes_between(const ContentFiles& before, const ContentFiles& after);

/// A name for a new recovery file. It is hidden, and so is not content.
std::filesystem::path new_recovery_path(const std::filesystem::path& folder);
/// The files that have such a name and begin as ours do, the newest last.
std::vector<std::filesystem::path> find_recoveries(const std::filesystem::path& folder);

void write_recovery(const std::filesystem::path& path, const std::vector<FileChange>& changes);
/// Throws `Error` if it is damaged.
std::vector<FileChange> read_recovery(const std::filesystem::path& path);

}  // namespace lockstep::editor
