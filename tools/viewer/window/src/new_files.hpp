#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace lockstep::viewer {

/// The first of NAME.WORD-1.replay, NAME.WORD-2.replay and so on that is free, beside `replay`.
std::filesystem::path free_path_beside(const std::filesystem::path& replay, std::string_view word);

/// Makes an empty file, which `write` is to replace. Throws `Error` if one is there. If `write` throws, it
/// goes.
void write_new_file(const std::filesystem::path& path, const std::function<void()>& write);

}  // namespace lockstep::viewer
