#include <algorithm>

#include <lockstep/replay/profile.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// A column of a table, set to the right.
std::string profile_cell(const std::string& text) {
    constexpr std::size_t width = 11;
    return std::string(width - std::min(text.size(), width - 1), ' ') + text;
}

/// Such as "850 ns" or "12.34 ms".
std::string nanoseconds_text(Nanoseconds time) {
    if (time < 1000) return std::to_string(time) + " ns";
    const auto in = [time](Nanoseconds unit, const char* name) {
        const Nanoseconds hundredths = time / (unit / 100);
        return std::to_string(hundredths / 100) + (hundredths % 100 < 10 ? ".0" : ".") +
               std::to_string(hundredths % 100) + name;
    };
    if (time < 1'000'000) return in(1000, " us");
    return time < 1'000'000'000 ? in(1'000'000, " ms") : in(1'000'000'000, " s");
}

std::uint64_t millionths_of(Nanoseconds part, Nanoseconds whole) {
    return whole == 0
               ? 0
               : static_cast<std::uint64_t>(1e6 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string time_share_text(Nanoseconds part, Nanoseconds whole) {
    const std::uint64_t tenths = (millionths_of(part, whole) + 500) / 1000;
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "%";
}

void print_profile(Console& console, const std::string& file, const Profile& found, std::uint32_t tick_rate) {
    const auto time = [](Nanoseconds value) { return profile_cell(nanoseconds_text(value)); };
    console.print(file + ": " + count_text(found.ticks(), "tick") + " in " + nanoseconds_text(found.total) +
                  "; " + std::to_string(found.over_budget) + " over the budget of " +
                  nanoseconds_text(found.budget));
    console.print("");
    console.print(profile_cell("total") + profile_cell("share") + profile_cell("mean") +
                  profile_cell("worst") + profile_cell("at tick") + "  system");
    for (const SystemProfile& system : found.systems) {
        console.print(time(system.total) + profile_cell(time_share_text(system.total, found.total)) +
                      time(system.total / found.ticks()) + time(system.worst) +
                      profile_cell(std::to_string(system.worst_tick)) + "  " + system.name);
    }
    console.print("");
    console.print(profile_cell("time") + profile_cell("of budget") + "  tick");
    const auto print_tick = [&](Nanoseconds value, const std::string& what) {
        console.print(time(value) + profile_cell(time_share_text(value, found.budget)) + "  " + what);
    };
    print_tick(found.total / found.ticks(), "mean");
    print_tick(found.p50, "median");
    print_tick(found.p90, "90th percentile");
    print_tick(found.p99, "99th percentile");
    print_tick(found.worst, "worst");
    if (found.slowest.empty()) return;
    console.print("");
    console.print(profile_cell("time") + profile_cell("of budget") +
                  "  slowest ticks, and the system to blame");
    for (const SlowTick& slow : found.slowest) {
        print_tick(slow.time, tick_text(slow.tick, tick_rate) + ": " + nanoseconds_text(slow.system_time) +
                                  " in " + slow.system);
    }
}

Json profile_json(const std::string& file, const Profile& found) {
    Json systems = Json::array();
    for (const SystemProfile& system : found.systems) {
        Json row = Json::object();
        row.set("name", system.name).set("total_ns", system.total);
        row.set("share_ppm", millionths_of(system.total, found.total))
            .set("mean_ns", system.total / found.ticks());
        systems.push(row.set("worst_ns", system.worst).set("worst_tick", system.worst_tick));
    }
    Json slowest = Json::array();
    for (const SlowTick& slow : found.slowest) {
        Json row = Json::object();
        row.set("tick", slow.tick).set("ns", slow.time);
        slowest.push(row.set("system", slow.system).set("system_ns", slow.system_time));
    }
    Json report = Json::object();
    report.set("file", file).set("from", found.from).set("to", found.to).set("ticks", found.ticks());
    report.set("budget_ns", found.budget).set("over_budget", found.over_budget);
    report.set("total_ns", found.total).set("mean_ns", found.total / found.ticks());
    report.set("p50_ns", found.p50)
        .set("p90_ns", found.p90)
        .set("p99_ns", found.p99)
        .set("worst_ns", found.worst);
    report.set("whole_ticks", found.whole_ticks).set("first_difference", found.first_difference);
    report.set("systems", systems).set("slowest", slowest);
    return report;
}

std::filesystem::path trace_path_option(const Arguments& arguments) {
    return arguments.has("trace") ? output_path(arguments, OutputKind::trace, "trace") : "";
}

Profile take_profile(const Context& context, const Replay& replay) {
    const Arguments& arguments = context.arguments;
    ProfileOptions options{.from = tick_option(arguments, "from", replay),
                           .to = tick_option(arguments, "to", replay),
                           .trace = trace_path_option(arguments)};
    options.top = arguments.number<std::uint32_t>("top", 0, 10'000).value_or(options.top);
    const Game game = require_game(context, replay);
    Meter meter(context.console, "profiling");
    options.progress = meter.callback();
    return profile(replay, game, options);
}

Status run_profile(const Context& context) {
    Console& console = context.console;
    const std::string file = context.arguments.text("FILE");
    const Replay replay = open_replay(console, file);
    const std::uint32_t tick_rate = replay.header().tick_rate;
    const Profile found = take_profile(context, replay);
    if (found.first_difference) {
        console.warn(file + ": the hash of " + tick_text(*found.first_difference, tick_rate) +
                     " is not the stored one, so these times may be of another match; see verify");
    }
    if (found.whole_ticks) {
        console.warn(
            "the game's program cannot time its systems, so these are whole ticks, with the time in the "
            "pipe");
    }
    if (context.arguments.has("json")) {
        console.print_json(profile_json(file, found));
    } else {
        print_profile(console, file, found, tick_rate);
    }
    return found.first_difference ? Status::differs : Status::passed;
}

}  // namespace

Command profile_command() {
    return {
        .name = "profile",
        .summary = "Show the time that each system takes, and the slowest ticks",
        .description =
            "Re-simulates FILE, and times each system and the hash of every tick. A slow tick is blamed "
            "on the system that was furthest above its own mean. A game that is a plain struct names "
            "its parts with begin_system. The exit status is 1 if a hash is not the stored one.",
        .syntax = {{{"FILE"}},
                   {
                       {"from", "TICK", "The state before the first timed step. Default: the first."},
                       {"to", "TICK", "The state after the last timed step. Default: the last."},
                       {"top", "N", "How many of the slowest ticks to list, up to 10000. Default: 10."},
                       {"trace", "OUT",
                        "Also write every tick and system as trace events, which Perfetto opens."},
                       exec_option(),
                       threads_option(),
                       timeout_option(),
                       force_option(),
                       json_option(),
                   }},
        .examples = {"match.replay", "match.replay --from 450 --to 600 --trace fight.json"},
        .run = run_profile,
    };
}

}  // namespace lockstep::cli
