#pragma once

/// What each system supplies for `File`. On a failure the cause is in `errno`.

#include <lockstep/platform/file.hpp>

namespace lockstep::platform {

/// A binary stream that no child inherits, and whose file others may read, rename or remove meanwhile.
std::FILE* open_stream(const std::filesystem::path& path, File::Mode mode);
bool seek_stream(std::FILE* stream, std::uint64_t offset);
bool sync_stream(std::FILE* stream);

}  // namespace lockstep::platform
