#pragma once

#include <filesystem>
#include <string_view>

namespace lockstep {

/// Whether the file's name ends in `suffix`, in any case of letters. `suffix` is in lower case.
bool has_suffix(const std::filesystem::path& path, std::string_view suffix);

}  // namespace lockstep
