#include <algorithm>
#include <set>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/cases/judge.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/verify.hpp>

#include "cases/watch.hpp"
#include "game_call.hpp"
#include "state/unicode.hpp"

namespace lockstep {

struct Judge::State {
    std::string file;
    std::vector<Expectation> expectations;
    std::vector<cases::Watch> watches;
    std::set<std::string> broken_invariants;
    std::vector<ExpectationFailure> failures;

    std::string place_of(std::size_t index) const {
        const std::uint32_t line = expectations[index].line;
        return line == 0 ? file : file + ':' + std::to_string(line);
    }

    /// Gives a mistake in an expectation its place.
    template <class Action>
    auto placed(std::size_t index, Action action) const {
        try {
            return action();
        } catch (const StepError&) {
            throw;
        } catch (const Error& error) {
            throw Error(place_of(index) + ": " + error.what());
        }
    }

    void consult_watches(const Simulation& simulation,
                         std::optional<std::string> (cases::Watch::*consult)(cases::Moment&)) {
        cases::Moment moment(simulation);
        for (std::size_t i = 0; i < watches.size(); ++i) {
            const std::optional<std::string> found = placed(i, [&] { return (watches[i].*consult)(moment); });
            if (!found) continue;
            const std::string expected = to_text(expectations[i]);
            failures.push_back(
                {moment.tick(), place_of(i), expected, "expected that " + expected + ", but " + *found, i});
        }
    }

    void check_invariants(const Simulation& simulation) {
        if (!simulation.abilities().invariants) return;
        for (const Violation& violation :
             detail::call_game_at_tick(simulation, [&] { return simulation.violations(); })) {
            if (!broken_invariants.insert(violation.invariant).second) continue;
            const std::string identity = "invariant " + detail::escape_text(violation.invariant);
            failures.push_back({simulation.tick(), file, identity, to_text(violation), std::nullopt});
        }
    }
};

Judge::Judge(const Case& test, const GameInfo& game) : state_(std::make_unique<State>()) {
    state_->file = platform::path_text(test.path);
    state_->expectations = test.expectations;
    state_->watches.reserve(test.expectations.size());
    for (std::size_t i = 0; i < test.expectations.size(); ++i) {
        state_->placed(i, [&] { state_->watches.emplace_back(test.expectations[i], game.events); });
    }
}

Judge::Judge(Judge&&) noexcept = default;
Judge& Judge::operator=(Judge&&) noexcept = default;
Judge::~Judge() = default;

void Judge::observe(const Simulation& simulation) {
    state_->consult_watches(simulation, &cases::Watch::observe);
    state_->check_invariants(simulation);
}

void Judge::finish(const Simulation& simulation) {
    state_->consult_watches(simulation, &cases::Watch::finish);
}

const std::vector<ExpectationFailure>& Judge::failures() const { return state_->failures; }

std::size_t Judge::checked() const {
    return static_cast<std::size_t>(std::count_if(state_->watches.begin(), state_->watches.end(),
                                                  [](const cases::Watch& watch) { return watch.settled(); }));
}

}  // namespace lockstep
