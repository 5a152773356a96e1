#pragma once

/// Makes a failing match small. See docs/reference/fuzz-and-shrink.md.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/replay/cases/case.hpp>
#include <lockstep/replay/fuzz/fault.hpp>
#include <lockstep/replay/fuzz/playthrough.hpp>

namespace lockstep {

/// Says what counts as failing. By default, that is the first crash, hang, exception or broken invariant.
struct ShrinkOptions {
    /// Its expectations count as well.
    std::optional<Case> test;
    /// Only a desync against this build counts. Other controls or field lists are an `Error`.
    std::optional<Game> against;
    /// Only a finding of this check counts.
    std::optional<Check> check;
    RemoteOptions remote;
    /// In trials, before each one but the first. The total is not known, and is 0.
    Progress progress;
};

struct MatchSize {
    std::uint32_t ticks = 0;
    std::uint32_t players = 0;
    /// Those of an input CSV in which every player starts at rest.
    std::size_t rows = 0;
};

struct Shrunk {
    /// It has at least one input.
    Playthrough play;
    /// How `play` fails.
    Fault fault;
    /// The one that does not hold, if that is the fault.
    std::optional<Expectation> expectation;
    MatchSize before;
    MatchSize after;
    /// The matches that were tried.
    std::uint32_t trials = 0;
    /// False if `Cancelled` ended the search while edits were left to try.
    bool finished = false;
};

/// The smallest match found that fails with the same `Fault::identity`; nothing if `play` does not fail. To
/// outlive a crash or a hang, the factory must give a `remote_game`.
std::optional<Shrunk> shrink(const GameFactory& fresh_game, const Playthrough& play,
                             const ShrinkOptions& options = {});

/// The match of a case. It is played, since bots need that, and ends early at a crash or a broken invariant.
Playthrough read_playthrough(const Case& test, const Game& game);

/// Where `write_shrunk_case` puts the replay of the case at `path`, if that needs one.
std::filesystem::path shrunk_replay_path(const std::filesystem::path& path);

/// Writes a case with its input inline, and returns it. For a desync, an audit finding or a match that starts
/// from a snapshot, the input is a replay instead, which `game` records; for a desync, pass the other build.
Case write_shrunk_case(const Shrunk& shrunk, const Game& game, const std::filesystem::path& path);

/// Whether the file is just as `write_shrunk_case` left it.
bool is_unedited_shrunk_case(const std::filesystem::path& path);

}  // namespace lockstep
