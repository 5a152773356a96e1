#pragma once

#include <optional>
#include <string>

#include <lockstep/replay/bundle.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// The bundle that FILE names; nothing if FILE is anything else. Throws `UsageError` if OTHER is given too.
std::optional<Bundle> bundle_argument(const Arguments& arguments);

/// Such as "Ann (player 2)" or "Ann (spectator)".
std::string peer_text(const BundlePeer& peer);

/// The tick, whether it is undecided, and for each side who it is, its hash and whether its state is there.
Json desync_json(const Bundle& bundle);
void print_desync(Console& console, const Bundle& bundle);

}  // namespace lockstep::cli
