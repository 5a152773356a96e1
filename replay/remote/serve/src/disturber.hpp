#pragma once

#include <memory>
#include <vector>

#include <lockstep/serve/disturbance.hpp>
#include <lockstep/sim/random/random.hpp>

namespace lockstep::detail {

/// Carries out a `Disturbance` in this process.
class Disturber {
public:
    Disturber() = default;
    /// Sets the locale, for good.
    explicit Disturber(Disturbance disturbance);

    /// Shuffles and fills free memory. Call it just before the game's code.
    void stir();

private:
    void stir_heap();

    Disturbance disturbance_;
    Random random_;
    /// Blocks that are kept from one stir to the next.
    std::vector<std::unique_ptr<void, void (*)(void*)>> kept_;
};

}  // namespace lockstep::detail
