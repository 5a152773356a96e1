#include <algorithm>
#include <set>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/cases/judge.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/base/error.hpp>

#include "cases/condition.hpp"
#include "cases/predicate.hpp"
#include "cases/wording.hpp"
#include "game_call.hpp"
#include "state/unicode.hpp"

namespace lockstep::cases {

/// Follows one expectation through a match to its verdict. Mistakes throw `Error`, with no place.
///
/// The predicate is evaluated on each tick of the span, until the verdict is settled. `always` and `never`
/// fail on the first tick that goes against them, and pass when the span closes. `by` passes on the first
/// tick that fits, and fails when the span closes; `at` is the same with a span of one tick. A count of
/// events adds up over the span, and fails early only once it is too high.
class ExpectationMonitor {
public:
    ExpectationMonitor(const Expectation& expectation, const std::vector<std::string>& game_events);

    /// Each returns what was found instead, if the expectation fails on this tick.
    std::optional<std::string> observe(TickView& view);
    std::optional<std::string> finish(TickView& view);

    bool settled() const { return settled_; }

private:
    void start(TickView& view);
    std::optional<std::string> weigh(const Evaluation& evaluation);
    std::optional<std::string> close_span();
    std::optional<std::string> settle(std::optional<std::string> failure);

    Expectation expectation_;
    Predicate predicate_;
    bool started_ = false;
    bool settled_ = false;
    /// The first tick to read; nothing if that is the match's last.
    std::optional<Tick> first_;
    /// Whether anything in the span was there to be checked.
    bool had_subject_ = false;
    std::uint64_t events_ = 0;
    std::string last_misfit_;
};

ExpectationMonitor::ExpectationMonitor(const Expectation& expectation,
                                       const std::vector<std::string>& game_events)
    : expectation_(expectation), predicate_(expectation, game_events) {
    if (!expectation.event.empty() && expectation.when == When::at && !expectation.to)
        expectation_.when = When::by;
}

void ExpectationMonitor::start(TickView& view) {
    started_ = true;
    predicate_.check(view);
    const Tick now = view.tick();
    for (const std::optional<Tick>& tick : {expectation_.from, expectation_.to}) {
        if (tick && *tick < now)
            throw Error("the match has no tick " + std::to_string(*tick) + "; it starts at tick " +
                        std::to_string(now));
    }
    // No step leads to the first tick, so `always` cannot ask for an event on it.
    const Tick earliest = now + (!expectation_.event.empty() && expectation_.when == When::always ? 1 : 0);
    first_ =
        expectation_.when == When::at ? expectation_.to : std::max(expectation_.from.value_or(now), earliest);
}

std::optional<std::string> ExpectationMonitor::observe(TickView& view) {
    if (!started_) start(view);
    predicate_.search(view);
    if (settled_ || !first_) return std::nullopt;
    if (view.tick() + 1 == *first_) predicate_.prepare(view);
    if (view.tick() < *first_) return std::nullopt;
    Evaluation evaluation = predicate_.read(view);
    if (expectation_.when == When::always && !evaluation.fit && !evaluation.misfit &&
        predicate_.subject_is_gone(view))
        evaluation.misfit = selector_text(expectation_.entities) + " is gone";
    std::optional<std::string> failure = weigh(evaluation);
    return !settled_ && view.tick() == expectation_.to ? close_span() : failure;
}

std::optional<std::string> ExpectationMonitor::finish(TickView& view) {
    for (const std::optional<Tick>& tick : {expectation_.from, expectation_.to}) {
        if (tick && *tick > view.tick())
            throw Error("the match has no tick " + std::to_string(*tick) + "; it ends at tick " +
                        std::to_string(view.tick()));
    }
    predicate_.expect_found(view);
    std::optional<std::string> failure;
    if (!settled_ && !first_) failure = weigh(predicate_.read(view));
    if (!settled_) failure = close_span();
    const bool needs_subject =
        expectation_.when == When::always ||
        (expectation_.when == When::never && !(expectation_.field.empty() && expectation_.state.empty()));
    if (needs_subject && !had_subject_)
        throw Error("this checks nothing: what it names is not there on any tick of its span");
    return failure;
}

std::optional<std::string> ExpectationMonitor::weigh(const Evaluation& evaluation) {
    if (expectation_.when == When::never) {
        had_subject_ |= evaluation.has_value;
        return evaluation.fit ? settle(evaluation.fit) : std::nullopt;
    }
    if (expectation_.when == When::always) {
        had_subject_ |= evaluation.fit || evaluation.misfit;
        return evaluation.misfit ? settle(evaluation.misfit) : std::nullopt;
    }
    if (!expectation_.event.empty() && !expectation_.count.empty()) {
        events_ += evaluation.events;
        last_misfit_ = "the count is " + std::to_string(events_);
        return count_exceeds(events_, expectation_.count) ? settle(last_misfit_) : std::nullopt;
    }
    if (evaluation.fit && !evaluation.misfit) return settle(std::nullopt);
    last_misfit_ = evaluation.misfit.value_or("there is nothing that it picks");
    return std::nullopt;
}

std::optional<std::string> ExpectationMonitor::close_span() {
    const bool counted =
        !expectation_.event.empty() && !expectation_.count.empty() && count_fits(events_, expectation_.count);
    if (counted || expectation_.when == When::always || expectation_.when == When::never)
        return settle(std::nullopt);
    return settle(last_misfit_);
}

std::optional<std::string> ExpectationMonitor::settle(std::optional<std::string> failure) {
    settled_ = true;
    return failure;
}

}  // namespace lockstep::cases

namespace lockstep {

struct Judge::State {
    std::string file;
    std::vector<Expectation> expectations;
    std::vector<cases::ExpectationMonitor> monitors;
    std::set<std::string> broken_invariants;
    std::vector<ExpectationFailure> failures;
    cases::StateReader reader;

    ErrorPlace place_of(std::size_t index) const { return {file, expectations[index].line}; }

    /// Gives a mistake in an expectation its place.
    template <class Action>
    auto placed(std::size_t index, Action action) const {
        try {
            return action();
        } catch (const StepError&) {
            throw;
        } catch (const Error& error) {
            throw Error(place_of(index), error.what());
        }
    }

    void consult_monitors(
        const Simulation& simulation,
        std::optional<std::string> (cases::ExpectationMonitor::*consult)(cases::TickView&)) {
        cases::TickView view(simulation, reader);
        for (std::size_t i = 0; i < monitors.size(); ++i) {
            const std::optional<std::string> found = placed(i, [&] { return (monitors[i].*consult)(view); });
            if (!found) continue;
            const std::string expected = to_text(expectations[i]);
            failures.push_back({view.tick(), place_of(i).text(), expected,
                                "expected that " + expected + ", but " + *found, i});
        }
    }

    void check_invariants(const Simulation& simulation) {
        for (const Violation& violation : detail::violations_of(simulation)) {
            if (!broken_invariants.insert(violation.invariant).second) continue;
            const std::string identity = "invariant " + detail::escape_text(violation.invariant);
            failures.push_back({simulation.tick(), file, identity, to_text(violation), std::nullopt});
        }
    }
};

Judge::Judge(const Case& test, const GameInfo& game) : state_(std::make_unique<State>()) {
    state_->file = platform::path_text(test.path);
    state_->expectations = test.expectations;
    state_->monitors.reserve(test.expectations.size());
    for (std::size_t i = 0; i < test.expectations.size(); ++i) {
        state_->placed(i, [&] { state_->monitors.emplace_back(test.expectations[i], game.events); });
    }
}

Judge::Judge(Judge&&) noexcept = default;
Judge& Judge::operator=(Judge&&) noexcept = default;
Judge::~Judge() = default;

void Judge::observe(const Simulation& simulation) {
    state_->consult_monitors(simulation, &cases::ExpectationMonitor::observe);
    state_->check_invariants(simulation);
}

void Judge::finish(const Simulation& simulation) {
    state_->consult_monitors(simulation, &cases::ExpectationMonitor::finish);
}

const std::vector<ExpectationFailure>& Judge::failures() const { return state_->failures; }

std::size_t Judge::checked() const {
    return static_cast<std::size_t>(
        std::count_if(state_->monitors.begin(), state_->monitors.end(),
                      [](const cases::ExpectationMonitor& monitor) { return monitor.settled(); }));
}

}  // namespace lockstep
