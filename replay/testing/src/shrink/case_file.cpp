#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/sim/fields.hpp>

#include "cases/inline_csv.hpp"
#include "fuzz/trial.hpp"

namespace lockstep {
namespace {

ContentFiles content_unlike(const ContentFiles& own, ContentFiles used) {
    std::erase_if(used, [&](const auto& file) {
        const auto found = own.find(file.first);
        return found != own.end() && found->second == file.second;
    });
    return used;
}

/// The first line of a shrunk case, by which an edit of the `rest` shows.
std::string seal_of(const std::string& rest) {
    return fmt::format("# Written by shrink, which replaces it only while it is unedited: {:016x}\n",
                       hash_of(rest));
}

}  // namespace

bool is_unedited_shrunk_case(const std::filesystem::path& path) {
    const std::string text = file_start(path, limits::case_bytes);
    return text.starts_with(seal_of(text.substr(text.find('\n') + 1)));
}

Playthrough read_playthrough(const Case& test, const Game& game) {
    CaseInputs inputs(test, game.info);
    if (inputs.ticks() > limits::playthrough_ticks)
        throw Error({test.path.string()},
                    "it has over " + std::to_string(limits::playthrough_ticks) + " ticks");
    Playthrough play;
    if (const std::optional<Replay>& replay = inputs.replay()) play = read_playthrough(*replay, game.info);
    play.setup = inputs.setup();
    play.inputs.clear();
    const auto next = [&](const Simulation& simulation) { return inputs.next(simulation); };
    const std::optional<Fault> fault = detail::first_fault(game, play, {}, next, inputs.ticks());
    if (fault && fault->in_query())
        throw Error({test.path.string()},
                    "its input cannot be made, so there is none to shrink: " + fault->text());
    return play;
}

std::filesystem::path shrunk_replay_path(const std::filesystem::path& path) {
    std::filesystem::path replay = path;
    if (has_suffix(replay, ".toml")) replay.replace_extension();
    return replay += ".replay";
}

Case write_shrunk_case(const Shrunk& shrunk, const Game& game, const std::filesystem::path& path) {
    const Playthrough& play = shrunk.play;
    const Fault& fault = shrunk.fault;
    Case test{.path = path, .game = game.info.name};
    // The game's own words are left out, since they need not be UTF-8.
    test.description = "Shrunk from a match that failed: " + Fault{fault.kind, fault.tick}.text();
    test.content = content_unlike(game.info.content, play.setup.content);
    if (shrunk.expectation) {
        Expectation expectation = *shrunk.expectation;
        // The match now ends where it fails, and a span may not reach past the end.
        if (expectation.to) expectation.to = std::min(*expectation.to, std::max(fault.tick, Tick{1}));
        test.expectations.push_back(std::move(expectation));
    }
    AtomicFile file(path);
    if (play.snapshot || fault.kind == FaultKind::desync || fault.kind == FaultKind::audit) {
        record_playthrough(play, game, shrunk_replay_path(path));
        test.replay = shrunk_replay_path(path).filename();
        test.hashes = fault.kind == FaultKind::desync;
        test.allow_unfinished = Replay(test.locate(test.replay)).pending_inputs() > 0;
    } else {
        test.level = play.setup.level;
        test.seed = play.setup.seed;
        test.players = play.setup.players;
        test.overrides = play.setup.overrides;
        test.ticks = shrunk.after.ticks;
        if (shrunk.after.rows > 0) test.csv = detail::inline_csv(play.inputs, game.info);
    }
    const std::string text = case_text(test);
    file.write(seal_of(text) + text);
    file.commit();
    return test;
}

}  // namespace lockstep
