#include "network/outcome.hpp"

#include "frame/finishing.hpp"
#include "frame/text.hpp"
#include "match/recording.hpp"

namespace lockstep::cli {
namespace {

bool ended_in_order(net::EndReason reason) {
    return reason == net::EndReason::finished || reason == net::EndReason::left ||
           reason == net::EndReason::abandoned;
}

Tick recorded_ticks(const net::MatchStatistics& statistics) {
    return statistics.confirmed_tick.value_or(0) - statistics.first_tick.value_or(0);
}

Json network_json(const Seat& seat, const net::MatchStatistics& statistics, const NetworkOutcome& outcome,
                  const std::optional<std::string>& file) {
    Json ending = Json::object();
    ending.set("reason", to_text(outcome.ending.reason)).set("text", outcome.ending.text);
    Json traffic = Json::object();
    traffic.set("sent", outcome.traffic.bytes_sent).set("received", outcome.traffic.bytes_received);
    const std::optional<ReplayHeader>& header = seat.header();
    Json report = Json::object();
    report.set("file", file).set("game", header ? Json(header->game) : Json()).set("slot", seat.slot());
    report.set("ticks", recorded_ticks(statistics)).set("first_tick", statistics.first_tick);
    report.set("last_tick", statistics.confirmed_tick);
    report.set("last_hash", file ? Json(hash_text(statistics.confirmed_hash)) : Json());
    report.set("bytes", traffic).set("stalled_ticks", outcome.stalled_ticks);
    report.set("rollbacks", statistics.rollbacks).set("reconnects", statistics.reconnects);
    report.set("desyncs", seat.desyncs()).set("restores", statistics.restores);
    report.set("bundles", outcome.bundles).set("ending", ending);
    return report;
}

void print_network_text(Console& console, const Seat& seat, const net::MatchStatistics& statistics,
                        const NetworkOutcome& outcome, const std::string& file) {
    const std::optional<ReplayHeader>& header = seat.header();
    if (!header) return;
    console.print(recorded_text(file, *header, recorded_ticks(statistics), statistics.confirmed_hash));
    console.print_row("ending", outcome.ending.text);
    console.print_row("traffic", count_text(outcome.traffic.bytes_sent, "byte") + " sent, " +
                                     std::to_string(outcome.traffic.bytes_received) + " received");
    if (outcome.stalled_ticks > 0) console.print_row("stalled", count_text(outcome.stalled_ticks, "tick"));
    if (seat.desyncs() > 0) console.print_row("desyncs", std::to_string(seat.desyncs()));
    for (const std::string& bundle : outcome.bundles) console.print_row("bundle", bundle);
}

}  // namespace

Status play_and_report(const Context& context, const Seat& seat, net::Match& match,
                       const std::function<NetworkOutcome()>& play) {
    const std::string output = context.arguments.text("output");
    NetworkOutcome outcome;
    try {
        outcome = play();
    } catch (const std::exception& error) {
        const Finishing finishing;
        if (!match.close()) throw;
        throw Error(error.what() + ("; the match so far is in " + output));
    }
    const Finishing finishing;
    const bool recorded = match.close();
    const net::MatchStatistics statistics = match.statistics();
    Console& console = context.console;
    if (context.arguments.has("json")) {
        console.print_json(
            network_json(seat, statistics, outcome, recorded ? std::optional(output) : std::nullopt));
    } else if (recorded) {
        print_network_text(console, seat, statistics, outcome, output);
    }

    const net::EndReason reason = outcome.ending.reason;
    const bool played = recorded && recorded_ticks(statistics) > 0;
    if (recorded && ended_in_order(reason) && seat.desyncs() > 0) return Status::differs;
    if (played && ended_in_order(reason)) return Status::passed;
    console.error(outcome.ending.text +
                  (played ? "; the match so far is in " + output : "; no tick was recorded"));
    const bool differs = reason == net::EndReason::undecided || reason == net::EndReason::desynced;
    return differs ? Status::differs : Status::trouble;
}

}  // namespace lockstep::cli
