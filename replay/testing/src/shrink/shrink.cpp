#include <algorithm>

#include <lockstep/replay/cases/judge.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/state/schema_changes.hpp>

#include "fuzz/trial.hpp"
#include "shrink/reducer.hpp"

namespace lockstep {
namespace {

/// Finds out how a match fails, and then whether others fail in the same way.
class FaultFinder {
public:
    FaultFinder(const GameFactory& fresh_game, const ShrinkOptions& options)
        : fresh_game_(fresh_game),
          options_(options),
          game_(fresh_game(options.remote)),
          test_(options.test) {}

    const GameInfo& info() const { return game_.info; }

    std::optional<Fault> find(const Playthrough& play) const {
        if (options_.against) return detail::first_desync(game_, *options_.against, play);
        if (options_.check) {
            const std::vector<Fault> faults = detail::audit_playthrough(
                fresh_game_, play, {.checks = {*options_.check}, .remote = options_.remote});
            return faults.empty() ? std::nullopt : std::optional(faults.front());
        }
        if (!test_) return detail::first_fault(game_, play, {});
        Judge judge(*test_, game_.info);
        return detail::first_fault(
            game_, play, [&](const Simulation& simulation, bool last) -> std::optional<Fault> {
                judge.observe(simulation);
                if (last && judge.failures().empty()) judge.finish(simulation);
                if (judge.failures().empty()) return std::nullopt;
                const ExpectationFailure& failure = judge.failures().front();
                return Fault{
                    .kind = FaultKind::expectation, .name = failure.identity, .detail = failure.message};
            });
    }

    /// From now on only `fault`, which `play` shows, is looked for. Returns its expectation, if it has one.
    std::optional<Expectation> aim_at(const Fault& fault, const Playthrough& play) {
        wanted_ = fault;
        if (fault.kind == FaultKind::expectation && test_) {
            std::vector<Expectation>& all = test_->expectations;
            const auto failed =
                std::ranges::find_if(all, [&](const Expectation& one) { return to_text(one) == fault.name; });
            if (failed == all.end()) return std::nullopt;
            all = {Expectation(*failed)};
            return all.front();
        }
        test_.reset();
        const bool in_step = fault.kind == FaultKind::crash || fault.kind == FaultKind::hang ||
                             fault.kind == FaultKind::exception;
        steps_show_it_ = in_step && !fault.system.empty() && same_failed_step(play);
        return std::nullopt;
    }

    /// Nothing if `play` passes, fails in another way, or is not a match that the game or the case accepts.
    std::optional<Fault> find_again(const Playthrough& play) const {
        try {
            if (steps_show_it_) {
                std::optional<Fault> fault = same_failed_step(play);
                // To name the system of a hang would take two more timeouts.
                if (!fault || fault->kind == FaultKind::hang) return fault;
            }
            const std::optional<Fault> fault = find(play);
            return fault && fault->identity() == wanted_.identity() ? fault : std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

private:
    /// The quick test, which takes the system on trust.
    std::optional<Fault> same_failed_step(const Playthrough& play) const {
        std::optional<Fault> fault = detail::first_failed_step(game_, play);
        if (!fault) return std::nullopt;
        fault->system = wanted_.system;
        return fault->identity() == wanted_.identity() ? fault : std::nullopt;
    }

    const GameFactory& fresh_game_;
    const ShrinkOptions& options_;
    Game game_;
    std::optional<Case> test_;
    Fault wanted_;
    bool steps_show_it_ = false;
};

void check_builds_comparable(const Game& game, const Game& other, const Setup& setup) {
    if (game.info.controls != other.info.controls)
        throw Error("the two builds have different controls, so they cannot play one input");
    if (!game.info.commands.empty() && !other.info.commands.empty() &&
        !same_encoding(game.info.commands, other.info.commands))
        throw Error("the two builds have different commands, so they cannot play one input");
    const auto ours = game.start(setup);
    const auto theirs = other.start(setup);
    if (ours->abilities().fields && theirs->abilities().fields &&
        !schema_changes(theirs->schema(), ours->schema()).empty()) {
        throw NotedError(Error("the two builds have different field lists, so all their hashes differ"),
                         {NoteKind::compare_by_name});
    }
}

MatchSize match_size(const detail::Sketch& sketch) {
    return {sketch.steps, sketch.players, sketch.rows.size()};
}

detail::ReducerRules reducer_rules(const GameInfo& game, const Shrunk& shrunk) {
    const std::optional<Expectation>& expectation = shrunk.expectation;
    return {
        .controls = game.controls,
        .least_players = shrunk.play.snapshot ? shrunk.play.setup.players : game.min_players,
        .may_cut_time = !expectation || expectation->when == When::always || expectation->when == When::never,
        .commands = game.commands};
}

}  // namespace

std::optional<Shrunk> shrink(const GameFactory& fresh_game, const Playthrough& play,
                             const ShrinkOptions& options) {
    if (options.against) check_builds_comparable(fresh_game(options.remote), *options.against, play.setup);
    FaultFinder finder(fresh_game, options);
    const std::optional<Fault> first = finder.find(play);
    if (!first) return std::nullopt;
    if (first->in_query()) {
        throw NotedError(Error("a shrunk case would not make the call that fails: " + first->text()),
                         {NoteKind::shrink_queries});
    }

    const std::vector<Control>& controls = finder.info().controls;
    detail::Sketch sketch = detail::sketch_of(play.inputs, play.setup.players, controls);
    Shrunk shrunk{.play = play, .fault = *first, .before = match_size(sketch), .trials = 1};
    shrunk.expectation = finder.aim_at(*first, play);
    sketch.steps = first->steps;
    detail::tidy(sketch, controls);

    const auto take_input = [&](const detail::Sketch& from) {
        shrunk.play.setup.players = from.players;
        shrunk.play.inputs = detail::inputs_of(from, controls);
    };
    const auto test = [&](const detail::Sketch& candidate) -> std::optional<std::uint32_t> {
        if (options.progress) options.progress(shrunk.trials, 0);
        ++shrunk.trials;
        take_input(candidate);
        const std::optional<Fault> fault = finder.find_again(shrunk.play);
        if (!fault) return std::nullopt;
        shrunk.fault = *fault;
        return fault->steps;
    };
    detail::Reducer reducer(std::move(sketch), reducer_rules(finder.info(), shrunk), test);
    try {
        reducer.run();
        shrunk.finished = true;
    } catch (const Cancelled&) {
        shrunk.finished = false;
    }
    detail::Sketch best = reducer.best();
    // A case needs a tick, even for a fault of the first state.
    best.steps = std::max(best.steps, 1U);
    take_input(best);
    shrunk.after = match_size(best);
    return shrunk;
}

}  // namespace lockstep
