#pragma once

#include <string>

#include <lockstep/sim/game.hpp>

namespace lockstep::cli {

/// `game`, with `subject`, such as a file's name, and the tick kept at hand for a crash inside its code.
/// Each match is also lent `executor`, if there is one, and keeps it alive.
Game with_crash_note(Game game, const std::string& subject, std::shared_ptr<Executor> executor = nullptr);

/// From now on such a crash prints one line, and then takes its usual course.
void print_crash_notes(const std::string& program);

}  // namespace lockstep::cli
