#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/cases/case.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep {

/// An expectation that did not hold, or a broken invariant of the game, at the first tick that shows it.
struct ExpectationFailure {
    Tick tick = 0;
    /// `file:line`, or only the file for an invariant of the game.
    std::string place;
    /// The same in every run that fails in this way: `to_text` of the expectation, or `invariant NAME`.
    std::string identity;
    /// What was expected and what was found, with the entity and the field.
    std::string message;
    /// Its position in `Case::expectations`, if it is one of them.
    std::optional<std::size_t> expectation;
};

/// Judges a match by a case's expectations and the game's own invariants. A mistake in the case, such as a
/// field that does not exist, throws `Error` from whichever function can first tell.
class Judge {
public:
    Judge(const Case& test, const GameInfo& game);
    Judge(Judge&&) noexcept;
    Judge& operator=(Judge&&) noexcept;
    ~Judge();

    /// Call on the first tick and after every step. It asks only for what that tick needs.
    void observe(const Simulation& simulation);
    /// Call once, with the simulation that was observed last, unless the game failed. It settles what waits
    /// for the end, and throws for a tick that was not reached or a selector that never matched.
    void finish(const Simulation& simulation);

    /// Those so far, in order of tick.
    const std::vector<ExpectationFailure>& failures() const;
    /// The number of expectations that have a verdict.
    std::size_t checked() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep
