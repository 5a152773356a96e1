#pragma once

/// From a field to the line that writes it. Each function leaves its matches as they are.

#include <functional>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/clone.hpp>

#include "divergence/step_trace.hpp"

namespace lockstep::detail {

/// For two matches that are about to part on `input`: the guilty write and its origin, or a note on why there
/// are none.
Culprit find_culprit(Simulation& a, Simulation& b, const TickInput& input, const TraceComparison& compare,
                     std::size_t budget_bytes);

/// Finds a field in a match, as it is at that moment.
using FieldFinder = std::function<std::optional<protocol::Location>(const InspectedMatch&)>;

/// The last write to a field in the step on `input`, as side A. `find` is for what is not in the state;
/// `path` is then only its name.
Culprit find_last_write(Simulation& simulation, const TickInput& input, const std::string& path,
                        const FieldFinder& find = {});

/// The same for a write by `action`, which asks the match something and does not step it.
Culprit find_last_write(Simulation& simulation, const std::function<void()>& action, const std::string& path);

/// Makes the write of side A that of side B.
void give_to_side_b(Culprit& culprit);

}  // namespace lockstep::detail
