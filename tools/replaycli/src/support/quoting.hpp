#pragma once

#include <filesystem>
#include <string>

namespace lockstep::cli {

/// `word` for a command that the tool gives to /bin/sh: quoted unless it is plain.
std::string quote_for_shell(const std::string& word);

/// `word` for a command that the tool suggests. One that `printable` would change is written as `$'...'`, so
/// that the line which is shown still means that word.
std::string pasteable(const std::string& word);

/// The same for a file, which must not look like an option.
std::string pasteable_file(const std::filesystem::path& file);

}  // namespace lockstep::cli
