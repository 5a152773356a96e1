#ifdef LOCKSTEP_WITH_SFML

#include <algorithm>
#include <cctype>

#include <lockstep/platform/signals.hpp>
#include <lockstep/play/window.hpp>
#include <lockstep/replay/wording.hpp>

#include "commands/commands.hpp"
#include "support/bindings.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"
#include "support/outputs.hpp"
#include "support/recording.hpp"
#include "support/setup.hpp"

namespace lockstep::cli {
namespace {

std::filesystem::path unused_replay_name(std::string game) {
    std::ranges::replace_if(game, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    const auto taken = [](const std::string& name) {
        std::error_code ignored;
        return std::filesystem::exists(std::filesystem::symlink_status(name, ignored));
    };
    for (std::uint64_t number = 1;; ++number) {
        const std::string name = game + "-" + std::to_string(number) + ".replay";
        if (!taken(name) && !taken(name + ".previous") && !taken(name + ".unfinished")) return name;
    }
}

Status run_play(const Context& context) {
    const Arguments& arguments = context.arguments;
    const Game game = operand_game(context);
    const GameInfo& info = game.info;
    const std::uint32_t bots =
        arguments.number<std::uint32_t>("bots", 0, std::min(info.max_players, limits::players) - 1)
            .value_or(0);
    const ReplayHeader header = make_header(info, read_setup(context, info, bots + 1));
    if (bots > 0 && bots >= header.setup.players)
        throw UsageError("--bots leaves none of the --players for you");
    const std::filesystem::path output =
        arguments.has("output") ? output_path(arguments, OutputKind::replay) : unused_replay_name(info.name);
    const Tick last_tick = arguments.number<Tick>("ticks", 1, limits::last_tick).value_or(limits::last_tick);
    const std::unique_ptr<Simulation> simulation = game.start(header.setup);
    if (!simulation->abilities().scene && !simulation->abilities().picture) {
        throw Error(
            info.name +
            " has no scene and no picture, so there is nothing to show; give the game one, or use record");
    }
    const std::uint32_t players = std::min(header.setup.players - bots, present::most_local_players);
    if (players + bots < header.setup.players)
        context.console.warn("four can play here; the other slots stay absent");
    present::InputLatch latch(info.controls, choose_bindings(context, info.controls, players));
    latch.set_commander(game.make_commander(header.setup));
    if (info.controls.empty() && !latch.has_commander()) {
        context.console.warn(
            info.name + " has no controls and no Game::commander, so you can only watch" +
            (arguments.has("exec") ? "; a commander needs the game built in, not --exec" : ""));
    }
    play::Window window(
        load_looks(context, info.looks, header.setup.content), latch,
        {.title = printable(info.name), .tick_rate = info.tick_rate, .top_down = arguments.has("top-down")});

    Recorder recorder(output, header, *simulation,
                      {.keyframe_interval_ticks = keyframe_interval_ticks(arguments, info.tick_rate),
                       .scenes = arguments.has("scenes"),
                       .looks = looks_files(context, info.looks, header.setup.content)});
    record_or_abandon(recorder, [&] {
        play::LocalMatch match(*simulation, recorder, latch,
                               {.last_tick = last_tick,
                                .on_scene = [&](const Scene& scene) { window.show(scene); },
                                .bots = bots});
        play::run_match(match, window, context.console.environment().interrupted);
        if (recorder.tick() == 0) {
            recorder.discard();
            throw Error("the match ended before its first tick, so nothing was recorded");
        }
        const platform::Finishing finishing;
        recorder.close();
    });
    report_recording(context, output, header, recorder.tick(), simulation->hash());
    return Status::passed;
}

}  // namespace

Command play_command() {
    return {
        .name = "play",
        .summary = "Play a match in a window, and record it",
        .description =
            "Plays GAME with keyboard, mouse and gamepads, for up to four players in split screen, and "
            "always "
            "records it. P pauses, F1 shows the controls, and Escape ends the match.",
        .syntax =
            {{{"GAME", Occurs::optional}},
             with_setup_options({
                 {"bots", "N", "Give the last N slots to bots. Without --players, there is one slot more."},
                 {"ticks", "N", "End the match after N ticks."},
                 {"bindings", "FILE", "A TOML file that changes which keys and buttons work the controls."},
                 {"top-down", "", "Look straight down."},
                 {"scenes", "", "Store the scenes and looks too, as record does."},
                 looks_option(),
                 exec_option(),
                 threads_option(),
                 timeout_option(),
                 {"output", "FILE", "The replay to write. Default: GAME-N.replay, with an unused N.",
                  Occurs::optional, 'o'},
                 force_option(),
                 json_option(),
             })},
        .examples = {"GAME --players 2 -o match.replay", "--exec ./my-game --bindings keys.toml"},
        .run = run_play,
        .live = true,
    };
}

}  // namespace lockstep::cli

#endif
