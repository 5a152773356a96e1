#pragma once

/// The ways of finding out whether a playthrough fails. Each throws `Error` if the game refuses the setup.

#include <functional>

#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/replay/fuzz/fault.hpp>
#include <lockstep/replay/fuzz/playthrough.hpp>

namespace lockstep::detail {

/// Sees every state of one match, and says when it is wrong. `last` marks the state that ends the match.
using Referee = std::function<std::optional<Fault>(const Simulation&, bool last)>;

/// Makes the input for the next step.
using InputMaker = std::function<TickInput(const Simulation&)>;

/// Plays to the first crash, hang, exception, broken invariant or complaint of `referee`, which may be empty.
std::optional<Fault> first_fault(const Game& game, const Playthrough& play, const Referee& referee);

/// The same, while `make` adds inputs to `play` until it has `steps`.
std::optional<Fault> first_fault(const Game& game, Playthrough& play, const Referee& referee,
                                 const InputMaker& make, std::uint32_t steps);

/// Looks only for a step that crashes, hangs or throws, which is much faster. It names no system.
std::optional<Fault> first_failed_step(const Game& game, const Playthrough& play);

/// The first tick on which two builds part, with its system and field. Nothing if one fails before that.
std::optional<Fault> first_desync(const Game& game, const Game& other, const Playthrough& play);

/// Records `play` in memory, and audits that. Throws `Error` if none of the checks can run.
std::vector<Fault> audit_playthrough(const GameFactory& fresh_game, const Playthrough& play,
                                     const AuditOptions& options);

}  // namespace lockstep::detail
