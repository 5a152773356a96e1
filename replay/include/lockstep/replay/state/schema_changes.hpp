#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/fields/schema.hpp>

namespace lockstep {

/// What became of the fields of `before`, for people: "state.fuel is new". At most 100. Both must be sound.
std::vector<std::string> schema_changes(const Schema& before, const Schema& after);

}  // namespace lockstep
