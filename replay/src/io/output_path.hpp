#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace lockstep::detail {

/// The regular file, present or not, that writing to `path` reaches through any links. Nothing for a device
/// or a pipe, which must never be renamed. Throws `Error` for a folder.
std::optional<std::filesystem::path> regular_output(const std::filesystem::path& path);

/// `path` with `suffix`, and with a number after that if the name is taken.
std::filesystem::path unused_name(const std::filesystem::path& path, const std::string& suffix);

/// Gives `to` the permissions of `from`, if that exists and the file system has any.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

/// Renames `replacement` to `target` in one step, which lasts through a power cut. Throws `Error`.
void replace_file(const std::filesystem::path& target, const std::filesystem::path& replacement);

/// Has `write` make the draft of an `AtomicFile` for `out`, so that nothing changes if it throws. Returns
/// false if `write` made no file.
bool write_whole(const std::filesystem::path& out,
                 const std::function<void(const std::filesystem::path&)>& write);

}  // namespace lockstep::detail
