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

/// Makes `name` the global C and C++ locale if it is installed, and gives numbers the form 1.234,5.
void use_comma_locale(const std::string& name);

}  // namespace lockstep::detail
