#pragma once

#include <vector>

#include <lockstep/replay/query.hpp>

#include "support/arguments.hpp"

namespace lockstep::cli {

/// The options that pick entities, which have the names of a case's keys.
std::vector<Option> picker_options();

/// What the command line asks, apart from its ticks. Throws `UsageError`.
query::Query query_of(const Arguments& arguments);

}  // namespace lockstep::cli
