#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lockstep {

/// Whether the file's name ends in `suffix`, in any case of letters. `suffix` is in lower case.
bool has_suffix(const std::filesystem::path& path, std::string_view suffix);

/// The first of `stem` + `suffix`, `stem-2` + `suffix` and so on that nothing has.
std::filesystem::path vacant_path(const std::filesystem::path& stem, const std::string& suffix);

}  // namespace lockstep
