#pragma once

#include <optional>

#include <lockstep/net/match.hpp>
#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/bots.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// The local players' input with nobody at the controls: from `--inputs`, or else from a bot.
class Pilot {
public:
    /// Checks the whole file.
    Pilot(const Context& context, const GameInfo& game);

    /// Call it once the slots are known.
    void take_seat(const ReplayHeader& header, const std::vector<std::uint32_t>& slots);
    /// For `MatchOptions::input`.
    void steer(const net::InputRequest& request, TickInput& input);

private:
    const TickInput& row_of(InputCsvReader& csv, Tick tick, const Simulation* simulation);

    Console& console_;
    std::vector<Control> controls_;
    std::optional<InputCsvReader> csv_;
    std::uint32_t csv_players_ = 1;
    /// The number of ticks read from the file.
    Tick csv_ticks_ = 0;
    /// The file has just the local players, whatever slots they get.
    bool csv_is_local_ = false;
    std::optional<Bots> bots_;
    /// The input of the tick that is being asked for.
    TickInput row_;
};

}  // namespace lockstep::cli
