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

    /// Throws `Error` for a part that this program cannot arrange.
    void surround(const Surroundings& surroundings);

    /// Shuffles and fills free memory, and sets the float mode. Call it just before the game's code.
    void stir();

private:
    void stir_heap();

    Disturbance disturbance_;
    Random random_;
    /// Whether `malloc` does the filling.
    bool heap_fills_itself_ = false;
    /// Blocks that are kept from one stir to the next.
    std::vector<std::unique_ptr<void, void (*)(void*)>> kept_;
};

}  // namespace lockstep::detail
