#pragma once

/// Commands as text. A `Process` takes what /bin/sh takes, or on Windows a program and its arguments, which
/// the program itself splits.

#include <string>
#include <vector>

namespace lockstep::platform {

/// Each quotes `word` unless it is plain.
std::string quote_for_sh(const std::string& word);
std::string quote_for_windows(const std::string& word);

/// Whichever of the two a `Process` takes here.
std::string quote_word(const std::string& word);

/// The command that runs one program, which then is the `Process` itself.
std::string command_line(const std::vector<std::string>& words);

/// The command that runs `script` in the system's shell, where `&&` and `>` have their meaning.
std::string shell_command(const std::string& script);

/// `pwsh` is PowerShell from version 7.
enum class Shell { sh, cmd, powershell, pwsh };

/// The one that this process was most likely started from.
Shell users_shell();

/// The path of a program on the PATH, or empty.
std::string find_program(const std::string& name);

}  // namespace lockstep::platform
