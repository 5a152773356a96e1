#pragma once

#include "audit/variation.hpp"

namespace lockstep::detail {

/// The check `unlisted`: the first member that play writes, and that a saved and loaded match does not have
/// back. Throws `Error` if it cannot tell.
std::optional<Finding> find_unlisted_member(const AuditPlan& plan);

}  // namespace lockstep::detail
