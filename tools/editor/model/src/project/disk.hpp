#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <lockstep/replay/content_folder.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep::editor {

/// A file's text; nothing if there is no such file.
using FileText = std::optional<std::string>;

FileText text_in(const ContentFiles& files, const std::string& name);
void put_text(ContentFiles& files, const std::string& name, const FileText& text);

/// As `read_content`, but an empty or missing folder has no files.
ContentFiles read_project_folder(const std::filesystem::path& folder, const ContentKinds& kinds);

/// Text that changes when a file below `folder` does, made without reading any. Nothing if that cannot be
/// told, as when a file is so new that its next change might have the same time.
std::optional<std::string> folder_stamp(const std::filesystem::path& folder);

/// Writes all of it or nothing, and makes the folders on the way.
void write_whole_file(const std::filesystem::path& path, const std::string& text);
void remove_project_file(const std::filesystem::path& path);

}  // namespace lockstep::editor
