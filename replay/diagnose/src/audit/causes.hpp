#pragma once

#include "audit/comparison.hpp"

namespace lockstep::detail {

/// One bug often trips several checks. This keeps, of the mismatches that seem to be one, that whose check
/// says most about the cause, and notes the others in its `also`. It goes by whatever evidence they have so
/// far.
void keep_one_for_each_bug(std::vector<Mismatch>& mismatches);

}  // namespace lockstep::detail
