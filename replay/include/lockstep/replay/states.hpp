#pragma once

#include <memory>
#include <optional>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

/// Reads the states that a replay stores, with no game. Any order works; rising order is the fast one.
class StateCursor {
public:
    explicit StateCursor(const Replay& replay);
    StateCursor(StateCursor&&) noexcept;
    StateCursor& operator=(StateCursor&&) noexcept;
    ~StateCursor();

    /// The state of `tick`, from the states of every tick or else a keyframe, unchecked against the hashes.
    std::optional<Snapshot> at(Tick tick);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep
