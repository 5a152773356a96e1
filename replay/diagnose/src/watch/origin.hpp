#pragma once

#include "watch/suspects.hpp"

namespace lockstep::detail {

/// Steps both sides toward `culprit.write`, which `writes` are, and sets the origin or says why there is
/// none.
void find_origin(const Both<Stage*>& stages, const Both<std::optional<SeenWrite>>& writes, Culprit& culprit);

}  // namespace lockstep::detail
