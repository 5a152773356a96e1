#pragma once

#include "runner.hpp"

namespace lockstep::viewer::detail {

/// The background pass: one run from start to end that leaves keyframes and the timeline's marks.
class Survey {
public:
    explicit Survey(Reel& reel) : reel_(reel), runner_(reel, Shortcuts::none), next_(reel.first()) {}

    bool done() const { return reel_.dead || next_ > reel_.last(); }
    std::uint64_t next() const { return next_; }
    /// Visits the next tick.
    void work();
    /// The tick that both visited last, if their own or their recorded hashes differ there.
    std::optional<Tick> difference(const Survey& other) const;

private:
    void mark_events(Tick tick);

    Reel& reel_;
    Runner runner_;
    std::uint64_t next_;
    Scene scene_;
    std::optional<Hash> hash_;
    std::optional<Hash> recorded_;
};

}  // namespace lockstep::viewer::detail
