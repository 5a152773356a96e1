#pragma once

#include <filesystem>
#include <string>

namespace lockstep::platform {

/// The file that this process runs, which was started as `name`.
std::string own_executable(const std::string& name);

/// Opens any standard stream that is closed. Otherwise a replay could take its descriptor, and get the
/// messages that are meant for that stream.
void occupy_closed_streams();

bool standard_error_is_terminal();

/// Whether standard output goes to this file or pipe.
bool is_standard_output(const std::filesystem::path& path);

}  // namespace lockstep::platform
