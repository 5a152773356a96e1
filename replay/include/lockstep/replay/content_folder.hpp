#pragma once

#include <filesystem>

#include <lockstep/sim/setup.hpp>

namespace lockstep {

/// The regular files below `folder`, less hidden files and editors' backups. Symbolic links are followed.
/// Throws `Error` if there are none, if one cannot be read, or past 10,000 entries, 32 MiB or 32 levels.
ContentFiles read_content(const std::filesystem::path& folder);

}  // namespace lockstep
