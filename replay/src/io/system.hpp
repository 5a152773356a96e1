#pragma once

/// What standard C++ lacks for files. On failure each call leaves the cause in `errno`.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace lockstep::detail {

/// `fopen` for a path in any script.
std::FILE* open_stream(const std::filesystem::path& path, const char* mode);
/// `fseek` past 2 GB.
bool seek_stream(std::FILE* stream, std::uint64_t offset);
/// Waits until what was flushed is on the disk.
bool sync_stream(std::FILE* stream);
/// Makes a rename in `folder` last through a power cut, where the system allows.
void sync_folder(const std::filesystem::path& folder);

/// Takes the lock that `key` stands for in `folder`, for as long as `held` lives. False if another has it.
bool lock_in_folder(const std::filesystem::path& folder, std::uint64_t key, std::shared_ptr<void>& held);

}  // namespace lockstep::detail
