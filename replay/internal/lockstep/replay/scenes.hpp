#pragma once

#include <memory>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep {

/// Reads the scenes that a replay stores, with no game. Any order works; rising order is the fast one.
class SceneCursor {
public:
    explicit SceneCursor(const Replay& replay);
    SceneCursor(SceneCursor&&) noexcept;
    SceneCursor& operator=(SceneCursor&&) noexcept;
    ~SceneCursor();

    /// The scene of `tick`, until the next call. Throws `Error` if there is none.
    const Scene& at(Tick tick);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The files of looks that were stored with the scenes, if any.
ContentFiles stored_looks(const Replay& replay);

}  // namespace lockstep
