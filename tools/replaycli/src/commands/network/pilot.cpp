#include "commands/network/pilot.hpp"

#include <algorithm>

namespace lockstep::cli {
namespace {

void copy_player(const TickInput& from, std::uint32_t player, TickInput& to) {
    std::ranges::copy(from.values(player), to.values(0).begin());
    for (std::uint32_t index = 0; index < from.command_count(); ++index) {
        if (const auto command = from.command(index); command.player == player)
            to.add_command(0, command.bytes);
    }
}

}  // namespace

Pilot::Pilot(const Context& context, const GameInfo& game)
    : console_(context.console), controls_(game.controls) {
    if (!context.arguments.has("inputs")) return;
    InputCsvReader& csv = csv_.emplace(context.arguments.text("inputs"), controls_, game.commands);
    for (const std::string& warning : csv.warnings()) console_.warn(warning);
    csv_players_ = std::max(csv.players(), 1U);
    // A thin client cannot find a tag, and should say so before it has taken a slot.
    if (!context.arguments.has("thin") || game.commands.empty()) return;
    for (Tick tick = 0; tick < csv.ticks(); ++tick) csv.next();
}

void Pilot::take_seat(const ReplayHeader& header, const std::vector<std::uint32_t>& slots) {
    if (!csv_) {
        bots_.emplace(header.setup.seed, header.setup.players, controls_);
        return;
    }
    csv_is_local_ = csv_players_ == slots.size();
    if (const std::uint32_t slot = slots.back(); !csv_is_local_ && slot >= csv_players_) {
        console_.warn("--inputs has no rows for player " + std::to_string(slot) +
                      ", whose controls stay at rest");
        csv_players_ = slot + 1;
    }
    csv_->start(csv_players_);
    csv_ticks_ = 0;
}

void Pilot::steer(const net::InputRequest& request, TickInput& input) {
    if (request.local_player == 0 && csv_) {
        row_ = row_of(*csv_, request.tick, request.simulation);
    } else if (request.local_player == 0) {
        row_ = request.simulation != nullptr ? bots_->next(*request.simulation) : bots_->next_blind();
    }
    copy_player(row_, csv_is_local_ ? request.local_player : request.slot, input);
}

const TickInput& Pilot::row_of(InputCsvReader& csv, Tick tick, const Simulation* simulation) {
    if (tick < csv_ticks_) {
        csv.start(csv_players_);
        csv_ticks_ = 0;
    }
    for (; csv_ticks_ < tick; ++csv_ticks_) csv.skip();
    ++csv_ticks_;
    return simulation != nullptr ? csv.next(*simulation) : csv.next();
}

}  // namespace lockstep::cli
