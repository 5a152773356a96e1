#pragma once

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
};

}  // namespace lockstep::detail
