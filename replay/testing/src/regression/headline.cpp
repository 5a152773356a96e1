#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/replay/wording.hpp>

namespace lockstep {
namespace {

std::string in_system_text(const StepDifference& step) {
    if (step.system.empty()) return {};
    std::string text = ", in system `" + step.system + "`";
    if (!step.place.file.empty()) text += " (" + to_text(step.place) + ")";
    if (step.a_runs_it != step.b_runs_it)
        text += step.a_runs_it ? ", which no longer runs" : ", which is new";
    return text;
}

}  // namespace

std::string regression_headline(const Regression& result, std::uint32_t tick_rate) {
    const std::string span = span_text(result.ticks, result.compared, tick_rate);
    if (result.verdict == RegressionVerdict::differs && result.old_tick_rate) {
        return "differs: the tick rate was " + std::to_string(*result.old_tick_rate) + " Hz and is " +
               std::to_string(tick_rate) + " Hz";
    }
    switch (result.verdict) {
        case RegressionVerdict::same:
            return "same, " + span;
        case RegressionVerdict::same_play:
            return "schema changed, same play, " + span;
        case RegressionVerdict::differs:
            return (result.earliest_tick < result.tick ? "differs by " : "differs at ") +
                   tick_text(result.tick, tick_rate) + (result.tick == 0 ? ", before any step" : "") +
                   in_system_text(result.step);
        case RegressionVerdict::failed:
            if (!result.failure && result.broken_invariant)
                return "an invariant is broken at " + tick_text(result.broken_invariant->tick, tick_rate);
            return "the game failed at " + tick_text(result.failure ? result.failure->tick : 0, tick_rate) +
                   in_system_text(result.step);
        case RegressionVerdict::unfinished:
            return "unfinished: the recording was never closed";
        case RegressionVerdict::no_ticks:
            return "it has no ticks, so nothing was checked";
        default:
            return "schema changed, play not compared from tick " + std::to_string(result.tick) + ": " +
                   result.obstacle;
    }
}

}  // namespace lockstep
