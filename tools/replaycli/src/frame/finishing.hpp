#pragma once

#include <atomic>

namespace lockstep::cli {

/// While one lives, the tool is writing a result that an interrupt should not cost, such as the replay of a
/// live match. The process then outlasts the few seconds that it otherwise has after a signal.
class Finishing {
public:
    Finishing() { ++count; }
    Finishing(const Finishing&) = delete;
    Finishing& operator=(const Finishing&) = delete;
    ~Finishing() { --count; }

    /// Safe in a signal handler.
    static bool under_way() { return count > 0; }

private:
    static inline std::atomic<int> count = 0;
};

}  // namespace lockstep::cli
