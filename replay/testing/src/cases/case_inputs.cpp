#include <sstream>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/sim/base/error.hpp>

#include "game_call.hpp"

namespace lockstep {
namespace {

ContentFiles content_of_case(const Case& test, const GameInfo& game, const ContentFiles& present,
                             const LeftOut& left_out) {
    ContentFiles files = test.content;
    for (const auto& [name, text] : files) refuse_misnamed_content(name, content_kinds(game));
    if (game.content.empty() && !(files.empty() && test.content_folder.empty()))
        throw Error(game.name + " has no content, so the case's would do nothing");
    if (!test.content_folder.empty())
        files.merge(read_content(test.locate(test.content_folder), content_kinds(game), left_out));
    const ContentFiles& base = present.empty() ? game.content : present;
    files.insert(base.begin(), base.end());
    return files;
}

}  // namespace

CaseInputs::CaseInputs(const Case& test, const GameInfo& game, const ContentFiles& content) {
    const std::string file = platform::path_text(test.path);
    const auto naming_the_case = [&](const auto& action) {
        try {
            action();
        } catch (const NotedError& error) {
            throw NotedError(Error({file}, error.what(), error.code()), error.note());
        } catch (const Error& error) {
            throw Error({file}, error.what(), error.code());
        }
    };
    // The reader of an inline CSV names the case's file itself, with the line.
    const auto reading_csv = [&](const auto& action) {
        test.csv.empty() ? naming_the_case(action) : action();
    };

    naming_the_case([&] {
        if (test.game != game.name)
            throw Error("it is a case of '" + test.game + "', not of '" + game.name + "'");
        setup_ = {.seed = test.seed,
                  .level = test.level,
                  .players = test.players.value_or(game.min_players),
                  .overrides = test.overrides};
        if (!test.replay.empty()) open_replay(test, game);
    });
    if (!test.inputs.empty() || !test.csv.empty()) reading_csv([&] { open_csv(test, game); });
    naming_the_case([&] {
        setup_.content = content_of_case(test, game, content,
                                         [&](const std::string& sentence) { warnings_.push_back(sentence); });
        setup_ = complete_setup(game, std::move(setup_));
        ticks_ = test.ticks.value_or(ticks_);
        if (ticks_ == 0)
            throw Error(replay_ ? "its replay has no ticks" : "the match has no length; give ticks = N");
        if (ticks_ > limits::last_tick)
            throw Error("it has " + std::to_string(ticks_) + " ticks; the limit is " +
                        std::to_string(limits::last_tick));
    });
    if (csv_) reading_csv([&] { csv_->start(setup_.players); });
    if (test.bots) bots_.emplace(*test.bots, setup_.players, game.controls);
    at_rest_ = TickInput(setup_.players, game.controls);
    next_tick_ = first_tick();
}

void CaseInputs::open_replay(const Case& test, const GameInfo& game) {
    const Replay& replay = replay_.emplace(test.locate(test.replay));
    detail::check_playable(replay, game);
    setup_ = replay.header().setup;
    for (const auto& [key, value] : test.overrides) setup_.overrides[key] = value;
    ticks_ = replay.ticks() + replay.pending_inputs();
    if (test.ticks && *test.ticks > ticks_)
        throw Error("ticks is " + std::to_string(*test.ticks) + ", and " +
                    platform::path_text(replay.path()) + " has only " + std::to_string(ticks_));
    recorded_.emplace(replay, game);
}

void CaseInputs::open_csv(const Case& test, const GameInfo& game) {
    // The blank lines give each row the number that it has in the case's file.
    const std::string blank_lines(std::max(test.csv_line, 1U) - 1, '\n');
    const InputCsvReader& csv =
        test.csv.empty() ? csv_.emplace(test.locate(test.inputs), game.controls, game.commands)
                         : csv_.emplace(std::make_unique<std::istringstream>(blank_lines + test.csv),
                                        platform::path_text(test.path), game.controls, game.commands);
    setup_.players = test.players.value_or(std::max(csv.players(), game.min_players));
    ticks_ = csv.ticks();
    warnings_ = csv.warnings();
}

std::unique_ptr<Simulation> CaseInputs::start(const Game& game) const {
    if (replay_ && replay_->header().from_snapshot && setup_.overrides != replay_->header().setup.overrides) {
        Setup recorded = setup_;
        recorded.overrides = replay_->header().setup.overrides;
        if (game.start(recorded)->hash() != game.start(setup_)->hash())
            throw Error(
                "[set] changes how the match starts, and its replay starts from a snapshot, which that "
                "cannot reach; use a replay from tick 0");
    }
    return replay_ ? detail::first_state(*replay_, game, setup_) : game.start(setup_);
}

const TickInput& CaseInputs::next(const Simulation& simulation) {
    if (recorded_) return recorded_->at(next_tick_++);
    if (csv_) return csv_->next(simulation);
    if (!bots_) return at_rest_;
    return detail::call_game_at_tick(simulation, detail::in_its_bot,
                                     [&]() -> const TickInput& { return bots_->next(simulation); });
}

}  // namespace lockstep
