#pragma once

#include <filesystem>

#include <lockstep/sim/setup.hpp>

namespace lockstep {

/// The regular files below `folder`, less hidden files and editors' backups. Symbolic links are followed.
/// Throws `Error` if there are none, if one cannot be read, or past a limit of docs/limits.md.
ContentFiles read_content(const std::filesystem::path& folder);

}  // namespace lockstep
