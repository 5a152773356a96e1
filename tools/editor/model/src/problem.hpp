#pragma once

#include <string>
#include <string_view>

#include <lockstep/editor/datum.hpp>

namespace lockstep::editor {

/// Takes the place off the front of a message: `FILE:LINE:COLUMN: ` in content, and `FILE:LINE: ` in a
/// script.
Problem problem_in_file(const std::string& file, std::string_view message);

}  // namespace lockstep::editor
