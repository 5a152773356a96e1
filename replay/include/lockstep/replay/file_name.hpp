#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lockstep {

/// Whether the file's name ends in `suffix`, in any case of letters. `suffix` is in lower case.
bool has_suffix(const std::filesystem::path& path, std::string_view suffix);

/// Whether it is hidden, or what an editor, a merge or a file manager leaves beside real files.
bool is_clutter(const std::filesystem::path& path);

/// Whether a file is there that nobody may write, as version control leaves one that is not checked out.
/// Replacing it by a rename would succeed all the same.
bool is_read_only(const std::filesystem::path& path);

/// Its first `size` bytes, or all of a shorter file. Empty unless it is a regular file that can be read.
std::string file_start(const std::filesystem::path& path, std::size_t size);

/// Whether the file starts as a replay does, whatever its name and whether or not it is sound.
bool is_replay_file(const std::filesystem::path& path);

/// The first of `stem` + `suffix`, `stem-2` + `suffix` and so on that nothing has.
std::filesystem::path vacant_path(const std::filesystem::path& stem, const std::string& suffix);

}  // namespace lockstep
