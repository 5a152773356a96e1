#pragma once

/// Looks for matches that fail. See docs/reference/fuzz-and-shrink.md.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/replay/fuzz/fault.hpp>
#include <lockstep/replay/fuzz/playthrough.hpp>

namespace lockstep {

/// The first match that failed in one way.
struct FuzzFailure {
    Fault fault;
    /// The number of that match, from 0.
    std::uint32_t run = 0;
    /// How many matches failed in this way.
    std::uint32_t count = 1;
    /// The match, up to its failure.
    std::filesystem::path replay;
};

struct FuzzOptions {
    /// Its seed decides every match. Its content is that of every match, those of the corpus too.
    Setup setup;
    /// Each new match draws its own, in place of the setup's.
    bool vary_level = true;
    bool vary_players = true;
    std::uint32_t runs = 100;
    /// The length of a new match.
    std::uint32_t ticks = 900;
    /// One match in this many is audited as well; 0 audits none.
    std::uint32_t audit_every = 25;
    std::vector<Check> checks = all_checks();
    /// If there are any, every second match is a mutation of one. Each needs at least one input.
    std::vector<Playthrough> corpus;
    /// Where failures are kept. It is made when the first is found.
    std::filesystem::path folder = "fuzz-failures";
    RemoteOptions remote;
    /// In matches, before each one.
    Progress progress;
    /// Hears of each new kind of failure as soon as its replay is written.
    std::function<void(const FuzzFailure&)> on_failure;
};

struct FuzzResult {
    /// The matches that were played, and how many of them were mutations, and were audited.
    std::uint32_t runs = 0;
    std::uint32_t mutated = 0;
    std::uint32_t audited = 0;
    std::uint64_t ticks = 0;
    /// The matches that the game would not start or supply bots for, and its reason for the first.
    std::uint32_t refused = 0;
    std::string refusal;
    /// The game has no controls and no bot, and there was no corpus, so no player ever did anything.
    bool no_input = false;
    /// One for each `Fault::identity`, in the order found.
    std::vector<FuzzFailure> failures;

    /// Checking nothing is not a pass.
    bool ok() const { return ticks > 0 && failures.empty(); }
};

/// Plays seeded matches, and keeps a replay of each distinct failure. To outlive a crash or a hang, the
/// factory must give a `remote_game`.
FuzzResult fuzz(const GameFactory& fresh_game, const FuzzOptions& options);

}  // namespace lockstep
