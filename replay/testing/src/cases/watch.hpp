#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cases/claim.hpp"

namespace lockstep::cases {

/// Follows one expectation through a match to its verdict. Mistakes throw `Error`, with no place.
class Watch {
public:
    Watch(const Expectation& expectation, const std::vector<std::string>& game_events);

    /// Each returns what was found instead, if the expectation fails on this tick.
    std::optional<std::string> observe(Moment& moment);
    std::optional<std::string> finish(Moment& moment);

    bool settled() const { return settled_; }

private:
    void start(Moment& moment);
    std::optional<std::string> weigh(const Reading& reading);
    std::optional<std::string> close_span();
    std::optional<std::string> settle(std::optional<std::string> failure);

    Expectation expectation_;
    Claim claim_;
    bool started_ = false;
    bool settled_ = false;
    /// The first tick to read; nothing if that is the match's last.
    std::optional<Tick> first_;
    /// Whether anything in the span was there to be checked.
    bool had_subject_ = false;
    std::uint64_t events_ = 0;
    std::string last_misfit_;
};

}  // namespace lockstep::cases
