#pragma once

/// State that the field lists miss.

#include "audit/variables.hpp"
#include "audit/variation.hpp"

namespace lockstep::detail {

/// For two matches of one build whose listed states are equal, and that part on `input`: the variables that
/// are proved to cause that. It leaves the matches as they are. Throws `Error` if they cannot be looked into.
std::vector<Variable> find_hidden_variables(Simulation& a, Simulation& b, const TickInput& input);

/// Adds where a plain run last writes it up to the state `tick`, or else first writes it after.
HiddenState trace_variable(const AuditPlan& plan, const Variable& variable, Tick tick);

}  // namespace lockstep::detail
