#include "commands/network/outcome.hpp"

#include <lockstep/platform/signals.hpp>

#include "support/recording.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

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
    report.set("bytes", traffic).set("stalled_ticks", statistics.stalled_ticks);
    report.set("slots", seat.slots()).set("replaced_inputs", statistics.replaced_inputs);
    report.set("steps", statistics.steps).set("replayed_ticks", statistics.replayed_ticks);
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
    if (statistics.stalled_ticks > 0)
        console.print_row("stalled", count_text(statistics.stalled_ticks, "tick"));
    if (statistics.replaced_inputs > 0)
        console.print_row("too late", count_text(statistics.replaced_inputs, "input"));
    if (statistics.rollbacks > 0) {
        console.print_row("rollbacks", std::to_string(statistics.rollbacks) + ", of " +
                                           count_text(statistics.replayed_ticks, "tick") + " in all");
    }
    if (seat.desyncs() > 0) console.print_row("desyncs", std::to_string(seat.desyncs()));
    for (const std::string& bundle : outcome.bundles) console.print_row("bundle", bundle);
}

/// Returns false if no replay is left. One of no ticks is not worth the file that it would replace.
bool close_recording(const Seat& seat, net::Match& match) {
    if (recorded_ticks(match.statistics()) == 0 && seat.desyncs() == 0) match.discard();
    return match.close();
}

/// An exit status, and the error to go with it.
using Judgement = std::pair<Status, std::optional<std::string>>;

/// `reached` is the last tick that was confirmed.
Judgement judge_ending(const Arguments& arguments, const Seat& seat, const net::Ending& ending, bool recorded,
                       Tick reached) {
    if ((recorded || (!arguments.has("output") && reached > 0)) && ended_in_order(ending.reason)) {
        if (seat.desyncs() > 0) return {Status::differs, std::nullopt};
        // Someone who closes the window has had all the match that they wanted.
        const Tick wanted = arguments.has("headless") ? arguments.number<Tick>("ticks").value_or(0) : 0;
        if (reached >= wanted) return {Status::passed, std::nullopt};
        return {Status::trouble, "it ended at tick " + std::to_string(reached) + ", before --ticks " +
                                     std::to_string(wanted) + ": " + ending.text};
    }
    const bool differs =
        ending.reason == net::EndReason::undecided || ending.reason == net::EndReason::desynced;
    return {differs ? Status::differs : Status::trouble, ending.text};
}

}  // namespace

Status play_and_report(const Context& context, const Seat& seat, net::Match& match,
                       const std::function<void()>& play, const std::function<NetworkOutcome()>& take_stock) {
    const std::string output = context.arguments.text("output");
    std::optional<std::string> failure;
    try {
        play();
    } catch (const std::exception& error) {
        if (!match.statistics().confirmed_tick) {
            const platform::Finishing finishing;
            if (!close_recording(seat, match)) throw;
        }
        failure = error.what();
    }
    const platform::Finishing finishing;
    bool recorded = false;
    std::optional<std::string> unrecorded;
    try {
        recorded = close_recording(seat, match);
    } catch (const Error& error) {
        unrecorded = error.what();
    }
    const NetworkOutcome outcome = take_stock();
    auto [status, error] = failure ? Judgement(Status::trouble, failure)
                                   : judge_ending(context.arguments, seat, outcome.ending, recorded,
                                                  match.statistics().confirmed_tick.value_or(0));
    if (unrecorded) {
        status = Status::trouble;
        error = error.value_or(outcome.ending.text) + ", but its recording failed: " + *unrecorded;
    } else if (error && !output.empty()) {
        *error += recorded ? "; the match so far is in " + output : "; no tick was recorded";
    }

    Console& console = context.console;
    if (context.arguments.has("json")) {
        Json report =
            network_json(seat, match.statistics(), outcome, recorded ? std::optional(output) : std::nullopt);
        report.set("ok", status == Status::passed);
        if (failure) report.set("ending", Json());
        if (error) report.set("error", *error);
        console.print_json(report);
    } else if (recorded && !failure) {
        print_network_text(console, seat, match.statistics(), outcome, output);
    } else if (!error) {
        console.print("played " + count_text(recorded_ticks(match.statistics()), "tick") + ": " +
                      outcome.ending.text);
    }
    if (error) console.error(*error);
    return status;
}

}  // namespace lockstep::cli
