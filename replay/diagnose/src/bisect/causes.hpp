#pragma once

#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/state/diff.hpp>

namespace lockstep::detail {

using TextsByKey = std::map<std::string, std::string>;

/// Adds the keys whose texts differ or that one side lacks, each after `prefix`.
void add_text_differences(std::vector<Difference>& list, const std::string& prefix, const TextsByKey& a,
                          const TextsByKey& b);

/// The keys whose values differ, as `FILE: KEY`.
std::vector<Difference> changed_content(const ContentFiles& a, const ContentFiles& b);

/// What makes two matches start differently. The layout of content does not count.
std::vector<Difference> setup_differences(const ReplayHeader& a, const ReplayHeader& b);

/// For inputs of the same players and controls. Commands are compared by their fields, where they have them.
std::vector<Difference> input_differences(const TickInput& a, const TickInput& b,
                                          const ReplayHeader& header_a, const ReplayHeader& header_b);

}  // namespace lockstep::detail
