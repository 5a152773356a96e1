#pragma once

/// The words for what the libraries return as notes. Only here do those name the tool's commands and options.

#include <exception>
#include <string>
#include <vector>

#include <lockstep/replay/note.hpp>

namespace lockstep::cli {

/// Whole sentences; for the way out of an error, a clause to follow its message.
std::string note_text(const Note& note);
std::vector<std::string> note_lines(const std::vector<Note>& notes);

/// `message`, and after it the way out.
std::string with_remedy(const std::string& message, const Note& remedy);
/// The message of `error`, with the way out if it knows one.
std::string error_text(const std::exception& error);

}  // namespace lockstep::cli
