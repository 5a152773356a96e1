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
    /// The tick that both visited last, if their hashes differ there. Only those of equal field lists count.
    std::optional<Tick> difference(const Survey& other) const;

private:
    bool has_recorded_fields_of(const Survey& other) const;
    void mark_events(Tick tick);

    Reel& reel_;
    Runner runner_;
    std::uint64_t next_;
    Scene scene_;
    Checked checked_;
    std::optional<Hash> recorded_;
};

}  // namespace lockstep::viewer::detail
