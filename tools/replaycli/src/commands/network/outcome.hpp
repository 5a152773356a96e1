#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/network/seat.hpp"

namespace lockstep::cli {

/// What a command knows of its match that the `Match` does not.
struct NetworkOutcome {
    net::Ending ending;
    net::Traffic traffic;
    std::vector<std::string> bundles;
};

/// Runs `play`, closes the recording, and reports what `take_stock` finds. If `play` throws, what was
/// confirmed stays a valid replay.
Status play_and_report(const Context& context, const Seat& seat, net::Match& match,
                       const std::function<void()>& play, const std::function<NetworkOutcome()>& take_stock);

}  // namespace lockstep::cli
