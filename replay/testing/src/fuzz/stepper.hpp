#pragma once

#include <lockstep/replay/fuzz/playthrough.hpp>

namespace lockstep::detail {

class RemoteSimulation;

/// Steps a game through a playthrough. One in another process runs ahead, so that a step seldom waits.
class Stepper {
public:
    /// For the first `steps` inputs. Until the last has run, only the hash can be asked for, and only if
    /// `hashed`. `play` must outlive this.
    Stepper(const Game& game, const Playthrough& play, std::uint32_t steps, bool hashed = false);

    Simulation& simulation() { return *simulation_; }
    /// The steps that have ended well.
    std::uint32_t done() const { return done_; }

    void step();
    /// Runs all that are left.
    Simulation& finish();

private:
    const Playthrough& play_;
    std::unique_ptr<Simulation> simulation_;
    RemoteSimulation* remote_;
    std::uint32_t steps_;
    bool hashed_;
    std::uint32_t done_ = 0;
};

}  // namespace lockstep::detail
