#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/replay.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `--json`.
Option json_option();

/// The files of `kinds` in the folder that `option` names, with a warning about any others.
ContentFiles read_folder_option(const Context& context, const std::string& option, const ContentKinds& kinds);

/// A file of at most 1 MiB, which messages call a `kind`.
std::string read_small_file(const std::string& path, const std::string& kind);
/// Its first line, less a byte order mark and the line's end.
std::string read_first_line(const std::string& path, const std::string& kind);

/// Opens and checks a replay, and warns if it is not complete. Of a desync bundle it gives the right side,
/// with a warning.
Replay open_replay(const std::string& path, const OpenOptions& options,
                   const std::function<void(const std::string&)>& warn);
/// The same, with progress and warnings on the console.
Replay open_replay(Console& console, const std::string& path, OpenOptions options = {});

/// The tick that `option` names, if it is given. Throws `Error`, with the range, if `replay` lacks it.
std::optional<Tick> tick_option(const Arguments& arguments, const std::string& option, const Replay& replay);

}  // namespace lockstep::cli
