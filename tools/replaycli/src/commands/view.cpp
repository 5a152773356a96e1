#include <lockstep/platform/signals.hpp>

#include "commands/commands.hpp"
#include "report/bundles.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"

#ifdef LOCKSTEP_WITH_VIEWER
#include <lockstep/replay/scenes.hpp>
#include <lockstep/viewer/window.hpp>
#endif

namespace lockstep::cli {
namespace {

#ifdef LOCKSTEP_WITH_VIEWER

/// A replay with stored scenes can do without its game.
std::optional<Game> game_to_view(const Context& context, const Replay& replay) {
    if (replay.has_scenes()) return find_game(context, replay);
    return require_game(context, replay);
}

std::optional<viewer::Source> ghost_source(const Context& context, const Replay& first) {
    const Arguments& arguments = context.arguments;
    if (!arguments.has("OTHER") && !arguments.has("against")) return std::nullopt;
    const Replay replay =
        arguments.has("OTHER") ? open_replay(context.console, arguments.text("OTHER")) : first;
    if (arguments.has("against"))
        return viewer::Source{replay, exec_game(context, arguments.text("against"))};
    return viewer::Source{replay, game_to_view(context, replay)};
}

/// Any build but the peer's own would play the wrong side's input into the right state, so it starts from the
/// peer's state if it can.
viewer::Source wrong_side(const Context& context, const Bundle& bundle, const std::optional<Game>& game) {
    if (context.arguments.has("against"))
        return {bundle.wrong, exec_game(context, context.arguments.text("against"))};
    const std::optional<Replay> real = from_wrong_state(bundle);
    if (real && game && game->aside().start(real->header().setup)->abilities().restore) return {*real, game};
    context.console.warn("the state of " + peer_text(bundle.summary.wrong) +
                         " is missing or cannot be loaded, so the ghost is played by this build; give that "
                         "peer's with --against");
    return {bundle.wrong, game};
}

void show_window(const Context& context, viewer::Playback playback,
                 const std::shared_ptr<const present::Looks>& looks, std::string second_name) {
    // From the start of a save until the next frame, if one comes.
    std::optional<platform::Finishing> saving;
    viewer::WindowOptions options{.second_name = std::move(second_name),
                                  .tool = context.console.environment().executable};
    for (const std::string name : {"exec", "timeout", "looks"}) {
        if (context.arguments.has(name))
            (name == "looks" ? options.render_options : options.game_options)
                .push_back("--" + name + '=' + context.arguments.text(name));
    }
    options.interrupted = [&] {
        saving.reset();
        return context.console.environment().interrupted();
    };
    options.on_saving = [&] { saving.emplace(); };
    options.on_saved = [&](const std::filesystem::path& path) {
        context.console.print("saved " + path.string());
    };
    viewer::run_window(std::move(playback), looks, options);
}

Status run_view(const Context& context) {
    const Arguments& arguments = context.arguments;
    const std::optional<Bundle> bundle = bundle_argument(arguments);
    const Replay replay = bundle ? bundle->right : open_replay(context.console, arguments.text("FILE"));
    std::optional<Tick> start = tick_option(arguments, "tick", replay);
    if (bundle && !start) start = bundle->summary.tick;
    const std::optional<Game> game = game_to_view(context, replay);
    const auto looks =
        load_looks(context, game && !game->info.looks.empty() ? game->info.looks : stored_looks(replay),
                   replay.header().setup.content);

    viewer::Playback playback(
        replay, game,
        {.second = bundle ? wrong_side(context, *bundle, game) : ghost_source(context, replay)});
    if (!bundle && !arguments.has("paused")) playback.play();
    if (start) playback.seek(*start);
    show_window(context, std::move(playback), looks,
                bundle ? peer_text(bundle->summary.wrong)
                       : arguments.text(arguments.has("OTHER") ? "OTHER" : "against"));
    return Status::passed;
}

#else

Status run_view(const Context&) {
    throw Error(
        "this build has no viewer, which needs SFML and Dear ImGui; the build says why when it is "
        "configured");
}

#endif

}  // namespace

Command view_command() {
    return {
        .name = "view",
        .summary = "Watch, inspect and edit a replay in a window",
        .description =
            "Plays FILE in a window, and checks its hashes on the way. With OTHER or --against, the second "
            "side is a ghost on the same timeline. A desync bundle opens paused on its first bad tick, with "
            "the wrong peer as the ghost. Press H there for the keys.",
        .syntax = {{{"FILE"}, {"OTHER", Occurs::optional}},
                   {exec_option(),
                    threads_option(),
                    {"against", "COMMAND", "A second build of the game, which plays the ghost."},
                    timeout_option(),
                    looks_option(),
                    {"tick", "N", "The tick to start at."},
                    {"paused", "", "Start paused."}}},
        .examples = {"match.replay", "mine.replay theirs.replay", "match.replay --tick 300 --paused"},
        .run = run_view,
        .live = true,
    };
}

}  // namespace lockstep::cli
