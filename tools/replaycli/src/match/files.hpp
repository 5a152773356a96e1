#pragma once

#include <filesystem>
#include <string>

#include <lockstep/replay/replay.hpp>

#include "frame/command.hpp"

namespace lockstep::cli {

/// `-o FILE`, which `output_path` reads.
Option output_option();

/// `--json`.
Option json_option();

/// Throws `UsageError` if the output is where the report goes, since the two would be mixed.
std::filesystem::path output_path(const Arguments& arguments, const std::string& option = "output");

/// As `output_path`, for a report that starts with `opening`. It may replace only its like, since a pattern
/// after the option, as in `--junit *.replay`, would name a file that matters.
std::filesystem::path report_path(const Arguments& arguments, const std::string& option, char opening);

/// Throws `Error` unless a file could be made at `path`, for one that is written only later.
void require_writable(const std::filesystem::path& path);

/// A file of at most 1 MiB, which messages call a `kind`.
std::string read_small_file(const std::string& path, const std::string& kind);
/// Its first line, less a byte order mark and the line's end.
std::string read_first_line(const std::string& path, const std::string& kind);

/// Opens and checks a replay with progress, and warns if it is not complete. Of a desync bundle it gives
/// the right side, with a warning.
Replay open_replay(Console& console, const std::string& path, OpenOptions options = {});

/// The tick that `option` names, if it is given. Throws `Error`, with the range, if `replay` lacks it.
std::optional<Tick> tick_option(const Arguments& arguments, const std::string& option, const Replay& replay);

}  // namespace lockstep::cli
