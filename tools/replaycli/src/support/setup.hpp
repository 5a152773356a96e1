#pragma once

#include <cstdint>
#include <vector>

#include "support/command.hpp"

namespace lockstep::cli {

/// The options that `read_setup` reads, followed by `others`.
std::vector<Option> with_setup_options(const std::vector<Option>& others);

/// The complete setup that the command line gives for `game`. Without `--players` there are `usual_players`,
/// or the fewest that the game takes if that is more.
Setup read_setup(const Context& context, const GameInfo& game, std::uint32_t usual_players = 1);

}  // namespace lockstep::cli
