#pragma once

/// Words for the commands that the tool suggests, quoted for the shell that they will be pasted into.

#include <filesystem>
#include <string>

#include <lockstep/platform/command_line.hpp>

namespace lockstep::cli {

/// For sh, a word that `printable` would change is written as `$'...'`, so that the line which is shown still
/// means that word. Windows has no such names.
std::string pasteable(const std::string& word, platform::Shell shell = platform::users_shell());

/// The same for a file, which must not look like an option.
std::string pasteable_file(const std::filesystem::path& file);

/// The same for the first word of a command.
std::string pasteable_program(const std::string& path, platform::Shell shell = platform::users_shell());

}  // namespace lockstep::cli
