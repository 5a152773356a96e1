#include "support/games.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include <lockstep/sim/base/suggest.hpp>
#ifdef LOCKSTEP_WITH_THREADS
#include <lockstep/threads/pool.hpp>
#endif

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/signals.hpp>

#include "support/crash_note.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> game_names(const Context& context) {
    std::vector<std::string> names;
    names.reserve(context.games.size());
    for (const Game& game : context.games) names.push_back(game.info.name);
    return names;
}

/// 0 if the command line does not say.
std::uint32_t thread_count(const Context& context) {
    return context.arguments.number<std::uint32_t>("threads", 1, Threading::most_threads).value_or(0);
}

std::shared_ptr<Executor> new_executor(std::uint32_t threads) {
#ifdef LOCKSTEP_WITH_THREADS
    return std::make_shared<ThreadPool>(threads);
#else
    return std::make_shared<PlainThreads>(threads);
#endif
}

Game game_in_this_process(const Context& context, const Game& game, const std::string& subject) {
    const std::uint32_t threads = thread_count(context);
    return with_crash_note(game, subject, threads > 1 ? new_executor(threads) : nullptr);
}

/// One of the tool's own games, as commands run it. Any game may have globals, which a second match would
/// write over or find used. So the first match of this process is its only one.
Game hosted_game(const Context& context, const Game& built_in, const std::string& subject) {
    static std::atomic_flag taken;
    Game game = with_child_processes(context, game_in_this_process(context, built_in, subject));
    if (!game.create_aside) return game;
    game.create = [here = std::move(game.create), aside = game.create_aside](const Setup& setup) {
        return taken.test_and_set() ? aside(setup) : here(setup);
    };
    return game;
}

/// Lets a live match end in good order after an interrupt, and gives up on a game that has not done so in
/// time. That is before the tool itself is ended, which would leave the game's process behind.
std::function<void()> patient_interrupt_check(const Environment& environment) {
    using Clock = std::chrono::steady_clock;
    return [&environment, deadline = Clock::time_point::max()]() mutable {
        if (!environment.interrupted()) return;
        const Clock::time_point now = environment.now();
        deadline = std::min(deadline, now + std::chrono::seconds(4));
        if (now >= deadline && !platform::Finishing::under_way()) throw Cancelled();
    };
}

/// `subject` is what messages call the match.
std::optional<Game> find_game_for(const Context& context, const std::string& name,
                                  const std::string& subject) {
    if (context.arguments.has("exec")) {
        Game game = exec_game(context, context.arguments.text("exec"));
        if (game.info.name == name) return game;
        throw Error({subject == name ? "" : subject},
                    "this needs the game '" + name + "', and --exec serves '" + game.info.name + "'");
    }
    for (const Game& game : context.games) {
        if (game.info.name == name) return hosted_game(context, game, subject);
    }
    return std::nullopt;
}

}  // namespace

Option exec_option() {
    return {"exec", "COMMAND", "Use the game that this shell command serves, in place of a built-in one."};
}

Option timeout_option() {
    return {"timeout", "SECONDS",
            "How long a game in another process may take to start, or over one tick; 0 is for ever. Default: "
            "30."};
}

Option threads_option() {
    return {"threads", "N", "Run the game's parallel loops, if it has any, on N threads. Default: 1."};
}

RemoteOptions remote_options(const Context& context) {
    RemoteOptions options;
    if (const auto timeout = context.arguments.seconds("timeout"))
        options.timeout = std::chrono::ceil<std::chrono::milliseconds>(*timeout);
    options.threading.threads = thread_count(context);
    options.debugger = context.arguments.has("break-at");
    if (context.live) {
        options.check_interrupt = patient_interrupt_check(context.console.environment());
    } else {
        options.check_interrupt = [&console = context.console] { console.check_interrupt(); };
    }
    return options;
}

Game exec_game(const Context& context, const std::string& command) {
    return remote_game(command, remote_options(context));
}

std::string game_command(const Context& context, const std::string& name) {
    if (context.arguments.has("exec")) return context.arguments.text("exec");
    // The name may be from a replay, so only that of a game in this tool reaches the shell.
    const Game& game = built_in_game(context, name);
    const std::string& command = context.console.environment().serve_command;
    if (command.empty())
        throw Error("this tool cannot start itself again; name the game's program with --exec");
    return command + " -- " + platform::quote_word(game.info.name);
}

const Game& built_in_game(const Context& context, const std::string& name) {
    for (const Game& game : context.games) {
        if (game.info.name == name) return game;
    }
    throw Error("unknown game '" + name + "'; " + suggest(name, game_names(context)) +
                " (your own game needs --exec)");
}

Game unguarded_game(const Context& context, const std::string& name) {
    return game_in_this_process(context, built_in_game(context, name), name);
}

Game with_child_processes(const Context& context, Game game) {
    if (context.console.environment().serve_command.empty()) return game;
    // No process starts before one is needed.
    struct Children {
        std::once_flag started;
        Game game;
    };
    RemoteOptions options = remote_options(context);
    options.debugger = false;
    // The match that stays here has no timeout either.
    if (!context.arguments.has("timeout")) options.timeout = {};
    game.create_aside = [children = std::make_shared<Children>(),
                         command = game_command(context, game.info.name), options](const Setup& setup) {
        std::call_once(children->started, [&] { children->game = remote_game(command, options); });
        return children->game.create(setup);
    };
    return game;
}

std::optional<Game> find_game(const Context& context, const std::string& name) {
    return find_game_for(context, name, name);
}

std::optional<Game> find_game(const Context& context, const Replay& replay) {
    return find_game_for(context, replay.header().game, replay.path().string());
}

Game require_game(const Context& context, const std::string& name) {
    if (!context.arguments.has("exec")) return hosted_game(context, built_in_game(context, name), name);
    return name.empty() ? exec_game(context, context.arguments.text("exec"))
                        : find_game(context, name).value();
}

Game require_game(const Context& context, const Replay& replay) {
    const std::string& name = replay.header().game;
    if (std::optional<Game> game = find_game(context, replay)) return std::move(*game);
    throw Error({replay.path().string()},
                "this needs the game '" + name + "', and this tool has " +
                    (context.games.empty() ? "none" : "only " + list_text(game_names(context))) +
                    "; use a tool built with that game, or name its program with --exec");
}

Game require_game_apart(const Context& context, const Replay& replay) {
    Game game = require_game(context, replay);
    if (context.arguments.has("exec") || context.console.environment().serve_command.empty()) return game;
    return exec_game(context, game_command(context, game.info.name));
}

std::uint32_t job_count(const Arguments& arguments) {
    constexpr std::uint32_t most_jobs = 256;
    return arguments.number<std::uint32_t>("jobs", 1, most_jobs)
        .value_or(std::clamp(std::thread::hardware_concurrency(), 1U, most_jobs));
}

std::string game_operand(const Arguments& arguments) {
    if (arguments.text("GAME").empty() && !arguments.has("exec"))
        throw UsageError("missing GAME, or else --exec");
    return arguments.text("GAME");
}

Game operand_game(const Context& context) { return require_game(context, game_operand(context.arguments)); }

std::string build_text(const std::string& game, const std::string& version, const std::string& build) {
    return game + (version.empty() ? "" : " ") + version + " (" + build + ")";
}

}  // namespace lockstep::cli
