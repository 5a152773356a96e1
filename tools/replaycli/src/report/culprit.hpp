#pragma once

#include <lockstep/replay/bisect/step.hpp>

#include "report/json.hpp"

namespace lockstep::cli {

/// Such as ", in system `ai` (ai.cpp:40)", without what is not known.
std::string system_text(const std::string& system, const SourcePlace& place);

/// The write and the origin, without the obstacle.
std::vector<std::string> culprit_lines(const Culprit& culprit);

/// A line for each frame, such as "at missile.c:902 in spawn_missile".
std::vector<std::string> stack_lines(const Stack& stack);

Json stack_json(const Stack& stack);

/// Sets `write` and `origin`.
void set_culprit(Json& object, const Culprit& culprit);

}  // namespace lockstep::cli
