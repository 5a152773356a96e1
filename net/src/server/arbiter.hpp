#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include <lockstep/net/types.hpp>

#include "server/log.hpp"

namespace lockstep::net::detail {

/// A peer's hash is not the agreed one. That peer is no longer a witness.
struct Verdict {
    Tick tick = 0;
    PeerId wrong = 0;
    /// What it has reported, from `tick` on.
    std::vector<Hash> hashes;
    /// One that agrees; or, if undecided, one that differs from `wrong`.
    std::optional<PeerId> right;
    Hash right_hash = 0;
    bool undecided = false;
};

/// Decides each tick's hash, by the referee or by a majority of the players, and checks everyone's against
/// it.
class Arbiter {
public:
    /// How much a witness's hashes count.
    enum class Voice {
        none,
        /// A player who is catching up: counted, but not waited for.
        optional,
        required,
    };

    explicit Arbiter(Log& log) : log_(&log) {}

    /// `peer` will report hashes from `tick` on.
    void enlist(PeerId peer, Tick tick, Voice voice, Time now) { witnesses_[peer] = {voice, tick, now}; }
    void set_voice(PeerId peer, Voice voice);
    void dismiss(PeerId peer) { witnesses_.erase(peer); }
    /// Throws `Error` for the hash of a tick that cannot have been played.
    void report(PeerId peer, Hash hash, Time now);

    /// Adds what can be agreed to the log. After a tie it agrees on nothing more.
    std::vector<Verdict> settle(Time now);

    /// The first tick of `peer` that is not known to be right; nothing if it is no witness.
    std::optional<Tick> unchecked(PeerId peer) const;
    /// The lowest of those.
    Tick oldest_unchecked() const;
    /// The witness with a voice that has been right the furthest.
    std::optional<PeerId> best_witness() const;
    /// Those without whom the next hash cannot be agreed.
    std::vector<PeerId> awaited() const;
    /// Those that have owed a hash since before `time`.
    std::vector<PeerId> silent_since(Time time) const;

private:
    struct Witness {
        Voice voice = Voice::none;
        Tick unchecked = 0;
        /// When it last reported, or last owed nothing.
        Time heard{};
        /// From `unchecked` on.
        std::deque<Hash> reports;
    };

    void check(std::vector<Verdict>& verdicts);
    bool vote(std::vector<Verdict>& verdicts);

    Log* log_;
    std::map<PeerId, Witness> witnesses_;
    bool tied_ = false;
};

}  // namespace lockstep::net::detail
