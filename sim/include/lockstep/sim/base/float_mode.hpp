#pragma once

#include <cfenv>

namespace lockstep {

/// While it lives, this thread rounds to nearest and keeps denormal numbers, whatever a driver or a plug-in
/// has set. Then the modes from before are put back. Lockstep holds one around each step and each chunk of a
/// parallel loop; you need your own only on your own threads, or in your own `Simulation`.
class DefaultFloatMode {
public:
    DefaultFloatMode();
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
    ~DefaultFloatMode();

    /// Sets the default modes and leaves them, as at the start of a thread.
    static void set();

private:
    bool displaced_ = false;
    std::fenv_t host_;
    unsigned host_mxcsr_ = 0;
};

}  // namespace lockstep
