#pragma once

#include <string>
#include <vector>

#include "report/test_entry.hpp"
#include "support/command.hpp"

namespace lockstep::cli {

/// A JUnit XML document with a test case for each entry. It is well formed whatever bytes the texts hold.
std::string junit_text(const Context& context, const std::vector<TestEntry>& entries);

}  // namespace lockstep::cli
