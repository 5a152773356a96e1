#pragma once

#include <filesystem>
#include <string>

namespace lockstep::platform {

/// The file that this process runs, which was started as `name`.
std::string own_executable(const std::string& name);

/// Makes the standard streams carry bytes as they are, which a terminal shows as UTF-8. One that is closed is
/// opened, or a replay could take its descriptor, and get the messages that are meant for that stream.
void prepare_standard_streams();

bool standard_error_is_terminal();

/// Whether standard error is a terminal that takes the ANSI codes for colours.
bool standard_error_shows_colors();

/// Whether the write that has just failed did so because nothing reads its pipe any more.
bool reader_has_gone();

/// Whether standard output goes to this file or pipe.
bool is_standard_output(const std::filesystem::path& path);

}  // namespace lockstep::platform
