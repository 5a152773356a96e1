#pragma once

#include <vector>

#include <lockstep/net/match.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `own`, followed by the options that `host` and `join` share.
std::vector<Option> with_network_options(std::vector<Option> own);

/// The name, role, password, timeout and output that the command line gives.
net::MatchOptions read_match_options(const Context& context);

}  // namespace lockstep::cli
