#pragma once

#include <vector>

#include <lockstep/net/match.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `own`, followed by the options that `host` and `join` share.
std::vector<Option> with_network_options(std::vector<Option> own);

/// Throws `UsageError` for an option that only a player can use.
void refuse_player_options(const Arguments& arguments, const std::string& why);

/// What the options that `host` and `join` share ask for.
net::MatchOptions read_match_options(const Context& context);

}  // namespace lockstep::cli
