#include <algorithm>
#include <map>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/sim/bots.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"
#include "support/meter.hpp"
#include "support/outputs.hpp"
#include "support/recording.hpp"
#include "support/setup.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

constexpr std::uint32_t default_match_seconds = 60;
constexpr std::string_view marker_name = "note";

using MarkerTexts = std::multimap<Tick, Marker>;

/// A match that has passed every check, so that its output may be touched.
struct Take {
    std::filesystem::path output;
    ReplayHeader header;
    RecorderOptions options;
    Tick ticks = 0;
    MarkerTexts markers;
    std::optional<InputCsvReader> csv;
    /// The input of `--from`.
    detail::InputSource again;
    std::optional<Hash> earlier_last_hash;
    std::unique_ptr<Simulation> simulation;
};

MarkerTexts read_markers(const Arguments& arguments, Tick first_tick, Tick last_tick) {
    MarkerTexts markers;
    for (const auto& [tick, text] : arguments.pairs("marker", "TICK=TEXT")) {
        const std::size_t most_bytes = limits::marker_bytes - marker_name.size();
        if (text.size() > most_bytes)
            throw UsageError("a marker's text is limited to " + count_text(most_bytes, "byte"));
        const auto at = static_cast<Tick>(parse_number("the TICK of --marker", tick, first_tick, last_tick));
        markers.emplace(at, Marker{at, std::string(marker_name), text});
    }
    return markers;
}

InputCsvReader open_inputs(const Context& context, const GameInfo& game) {
    const std::string path = context.arguments.text("inputs");
    InputCsvReader csv(path, game.controls, game.commands);
    for (const std::string& warning : csv.warnings()) context.console.warn(warning);
    if (csv.players() > game.max_players) {
        throw Error({path}, "it has input for player " + std::to_string(csv.players() - 1) +
                                ", but the players of " + game.name + " are numbered 0 to " +
                                std::to_string(game.max_players - 1));
    }
    return csv;
}

void plan_new_match(const Context& context, const Game& game, Take& take) {
    const Arguments& arguments = context.arguments;
    if (arguments.has("inputs")) take.csv = open_inputs(context, game.info);
    take.header = make_header(game.info, read_setup(context, game.info, take.csv ? take.csv->players() : 1));
    if (take.csv) take.csv->start(take.header.setup.players);
    take.ticks = arguments.number<Tick>("ticks", 1, limits::last_tick)
                     .value_or(take.csv ? take.csv->ticks() : default_match_seconds * game.info.tick_rate);
}

void plan_same_match(const Context& context, const Replay& replay, const Game& game, Take& take) {
    const Arguments& arguments = context.arguments;
    for (const std::string option : {"inputs", "seed", "level", "players", "content", "set"}) {
        if (arguments.has(option))
            throw UsageError("--from gives the setup and the input, so leave out --" + option);
    }
    if (arguments.has("GAME") && arguments.text("GAME") != game.info.name)
        throw Error({replay.path().string()},
                    "it is a replay of '" + game.info.name + "', not of '" + arguments.text("GAME") + "'");
    const Tick most = replay.input_end() - replay.first_tick();
    if (most == 0) throw Error({replay.path().string()}, "it has no input to play again");
    take.again = present_inputs(replay, game.info);
    take.header = make_header(game.info, replay.header().setup);
    take.header.player_names = replay.header().player_names;
    take.header.first_tick = replay.first_tick();
    take.header.from_snapshot = replay.header().from_snapshot;
    take.ticks = arguments.number<Tick>("ticks", 1, most).value_or(most);
    take.earlier_last_hash = replay.hash(replay.first_tick() + take.ticks);
    for (const Marker& marker : replay.markers()) take.markers.emplace(marker.tick, marker);
}

Take prepare_take(const Context& context) {
    const Arguments& arguments = context.arguments;
    std::optional<Replay> earlier;
    if (arguments.has("from")) earlier = open_replay(context.console, arguments.text("from"));
    const Game game = earlier ? require_game(context, *earlier) : operand_game(context);
    Take take;
    take.output = output_path(arguments, OutputKind::replay);
    earlier ? plan_same_match(context, *earlier, game, take) : plan_new_match(context, game, take);
    const Setup& setup = take.header.setup;
    if (arguments.has("name")) take.header.player_names = arguments.list("name");
    if (take.header.player_names.size() > setup.players) {
        throw UsageError("there are " + count_text(take.header.player_names.size(), "name") + " for " +
                         count_text(setup.players, "player") + "; raise --players");
    }
    take.markers.merge(read_markers(arguments, take.header.first_tick, take.header.first_tick + take.ticks));
    take.options.keyframe_interval_ticks = keyframe_interval_ticks(arguments, game.info.tick_rate);
    take.options.states = arguments.has("states");
    take.options.scenes = arguments.has("scenes");
    if (take.options.scenes) {
        take.options.looks = looks_files(context, game.info.looks, setup.content);
        // A replay should not be made with looks that cannot be shown.
        present::read_looks(take.options.looks);
    }
    take.header.hash_interval = arguments.number<Tick>("hash-every", 1, limits::last_tick).value_or(1);
    take.simulation = earlier ? detail::first_state(*earlier, game, setup) : game.start(setup);
    if (take.options.scenes && !take.simulation->abilities().scene)
        throw Error(game.info.name + " has no scene, so --scenes has nothing to store");
    if (take.options.states && !take.simulation->abilities().fields)
        throw Error(game.info.name +
                    " lists no fields, so --states has nothing to store; give the state a field list");
    if (arguments.has("keyframes") && take.options.keyframe_interval_ticks > 0 &&
        !take.simulation->abilities().fields)
        throw Error(game.info.name +
                    " lists no fields, so --keyframes has nothing to store; give the state a field list");
    return take;
}

/// Returns the last hash.
Hash play_take(Console& console, Take& take, Recorder& recorder) {
    Bots bots(take.header.setup.seed, take.header.setup.players, take.header.controls);
    Simulation& simulation = *take.simulation;
    Meter meter(console, "recording");
    auto marker = take.markers.begin();
    Hash hash = 0;
    for (Tick done = 0;; ++done) {
        const Tick tick = take.header.first_tick + done;
        for (; marker != take.markers.end() && marker->first == tick; ++marker)
            recorder.mark(marker->second.name, marker->second.text);
        if (done == take.ticks) return hash;
        meter.update(done, take.ticks);
        if (take.again) {
            hash = recorder.step(simulation, take.again(tick, simulation));
        } else {
            hash = recorder.step(simulation, take.csv ? take.csv->next(simulation) : bots.next(simulation));
        }
    }
}

void close_recording(Console& console, Recorder& recorder) {
    Meter meter(console, "compacting");
    recorder.close([&](std::uint64_t done, std::uint64_t total) {
        try {
            meter.update(done, total);
        } catch (const Cancelled& interrupt) {
            // To an `Error`, the recorder adds where it has left the journal.
            throw Error(interrupt.what());
        }
    });
}

Hash record_take(Console& console, Take& take) {
    console.check_interrupt();
    Recorder recorder(take.output, take.header, *take.simulation, take.options);
    Hash hash = 0;
    record_or_abandon(recorder, [&] {
        hash = play_take(console, take, recorder);
        close_recording(console, recorder);
    });
    return hash;
}

Status run_record(const Context& context) {
    Take take = prepare_take(context);
    const Hash last_hash = record_take(context.console, take);
    if (take.earlier_last_hash.value_or(last_hash) != last_hash)
        context.console.warn(
            "the last hash is not that of --from, so the game's play or its fields have changed; 'verify' "
            "tells which");
    report_recording(context, take.output, take.header, take.ticks, last_hash);
    return Status::passed;
}

}  // namespace

Command record_command() {
    return {
        .name = "record",
        .summary = "Play a match with no window, and record it",
        .description =
            "Plays a match of GAME on input from a CSV file or a replay, or else from seeded bots, and "
            "records it. "
            "With --inputs, --players and --ticks default to what the file covers. "
            "An earlier replay at the output is replaced only on success.",
        .syntax = {{{"GAME", Occurs::optional}},
                   with_setup_options({
                       {"ticks", "N", "Length of the match. Default: one minute."},
                       {"inputs", "CSV",
                        "Input, under a header of tick,player and the game's controls. A row holds until "
                        "that player's next row."},
                       {"from", "FILE",
                        "Play the setup and the input of this replay again, with the present game."},
                       {"keyframes", "SECONDS",
                        "Time between stored states, which make seeking fast; 0 stores none. Default: 30."},
                       {"scenes", "",
                        "Store every tick's scene, and the looks, so that the replay can be watched without "
                        "its game."},
                       looks_option(),
                       {"states", "",
                        "Store every tick's state, so that bisect can name a field with no second build."},
                       {"hash-every", "N", "Store the hash of every Nth tick, and of the last. Default: 1."},
                       {"name", "TEXT", "The next player's name.", Occurs::any_number},
                       {"marker", "TICK=TEXT", "A note on the timeline.", Occurs::any_number},
                       exec_option(),
                       threads_option(),
                       timeout_option(),
                       output_option(),
                       force_option(),
                       json_option(),
                   })},
        .examples = {"GAME --seed 7 --players 2 -o match.replay", "GAME --inputs play.csv -o match.replay",
                     "--from old.replay --states -o new.replay",
                     "GAME --name Ada --marker '150=first shot' -o match.replay"},
        .run = run_record,
    };
}

}  // namespace lockstep::cli
