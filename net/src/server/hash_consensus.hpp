#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include <lockstep/net/types.hpp>

#include "server/tick_log.hpp"

namespace lockstep::net::detail {

/// A peer's hash is not the agreed one. That peer is no longer a reporter.
struct HashMismatch {
    Tick tick = 0;
    PeerId wrong = 0;
    /// What it has reported, from `tick` on.
    std::vector<Hash> hashes;
    /// One that agrees; or, if undecided, one that differs from `wrong`.
    std::optional<PeerId> right;
    Hash right_hash = 0;
    bool undecided = false;
};

/// Decides each tick's hash, and checks everyone's against it. A hash is agreed once more than half of the
/// votes are for it, counting the required votes that have not come as against, so a slow player holds up
/// only a tick whose outcome it could change. A referee is the case of a single voter.
class HashConsensus {
public:
    /// How much a reporter's hashes count.
    enum class Vote {
        none,
        /// A player who is catching up: counted, but not waited for.
        optional,
        required,
    };

    explicit HashConsensus(TickLog& log) : log_(&log) {}

    /// `peer` will report hashes from `tick` on.
    void add_reporter(PeerId peer, Tick tick, Vote vote, Time now) { reporters_[peer] = {vote, tick, now}; }
    void set_vote(PeerId peer, Vote vote);
    void remove_reporter(PeerId peer) { reporters_.erase(peer); }
    /// Throws `Error` for the hash of a tick that cannot have been played.
    void report(PeerId peer, Hash hash, Time now);

    /// Adds what can be agreed to the log. After a tie it agrees on nothing more.
    std::vector<HashMismatch> settle(Time now);

    /// The first tick of `peer` that is not known to be right; nothing if it is no reporter.
    std::optional<Tick> unchecked(PeerId peer) const;
    /// The lowest of those.
    Tick oldest_unchecked() const;
    /// The reporter with a vote that has been right the furthest.
    std::optional<PeerId> most_trusted() const;
    /// Those without whom the next hash cannot be agreed.
    std::vector<PeerId> awaited() const;
    /// Those that have owed a hash since before `time`.
    std::vector<PeerId> silent_since(Time time) const;

private:
    struct Reporter {
        Vote vote = Vote::none;
        Tick unchecked = 0;
        /// When it last reported, or last owed nothing.
        Time heard{};
        /// From `unchecked` on.
        std::deque<Hash> reports;
    };

    /// Compares reports with the hashes that are agreed, and removes those who differ.
    void check(std::vector<HashMismatch>& mismatches);
    /// Counts the votes on the first tick with no hash. Returns whether it has one now.
    bool tally(std::vector<HashMismatch>& mismatches);

    TickLog* log_;
    std::map<PeerId, Reporter> reporters_;
    bool tied_ = false;
};

}  // namespace lockstep::net::detail
