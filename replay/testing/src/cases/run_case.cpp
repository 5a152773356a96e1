#include <lockstep/platform/file.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/run.hpp>

#include "game_call.hpp"

namespace lockstep {
namespace {

std::unique_ptr<Simulation> start_case_match(const Case& test, const CaseInputs& inputs, const Game& game) {
    try {
        return inputs.start(game);
    } catch (const StepError&) {
        throw;
    } catch (const Error& error) {
        throw Error({platform::path_text(test.path)}, error.what(), error.code());
    }
}

ReplayHeader header_of_case_match(const CaseInputs& inputs, const GameInfo& game) {
    ReplayHeader header = make_header(game, inputs.setup());
    if (const std::optional<Replay>& replay = inputs.replay()) {
        header.from_snapshot = replay->header().from_snapshot;
        header.player_names = replay->header().player_names;
    }
    return header;
}

/// An input is recorded before it is run, so that a recording ends on the one that made the game fail.
detail::InputSource recorded_case_inputs(CaseInputs& inputs, std::optional<Recorder>& recorder) {
    return [&inputs, &recorder](Tick, const Simulation& simulation) -> const TickInput& {
        const TickInput& input =
            detail::call_game_at_tick(simulation, "while its input was made",
                                      [&]() -> const TickInput& { return inputs.next(simulation); });
        if (recorder) recorder->add_input(input);
        return input;
    };
}

}  // namespace

CaseResult run_case(const Case& test, const Game& game, const CaseOptions& options) {
    CaseInputs inputs(test, game.info, options.content);
    Judge judge(test, game.info);
    CaseResult result{.warnings = inputs.warnings()};
    std::optional<Recorder> recorder;
    try {
        detail::Run run(start_case_match(test, inputs, game), inputs.first_tick(),
                        recorded_case_inputs(inputs, recorder));
        const Simulation& simulation = run.simulation();
        judge.observe(simulation);
        if (!options.record_to.empty())
            recorder.emplace(options.record_to, header_of_case_match(inputs, game.info), simulation);
        while (result.ticks < inputs.ticks()) {
            run.step();
            if (recorder)
                recorder->add_hash(detail::call_game_at_tick(simulation, detail::while_hashed,
                                                             [&] { return simulation.hash(); }));
            ++result.ticks;
            judge.observe(simulation);
            if (options.progress) options.progress(result.ticks, inputs.ticks());
        }
        if (recorder) recorder->close();
        recorder.reset();
        judge.finish(simulation);
    } catch (const StepError& error) {
        result.failure = GameFailure::of(error);
        if (recorder) recorder->close();
    }
    result.checked = judge.checked();
    result.failures = judge.failures();
    if (const std::optional<Replay>& replay = inputs.replay();
        replay && !replay->complete() && !test.allow_unfinished) {
        result.failures.push_back({inputs.first_tick() + result.ticks, platform::path_text(test.path),
                                   "unfinished", replay->warning() + " (allow_unfinished = true accepts it)",
                                   std::nullopt});
    }
    return result;
}

}  // namespace lockstep
