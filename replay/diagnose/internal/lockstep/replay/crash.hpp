#pragma once

#include <functional>
#include <memory>

#include <lockstep/replay/bisect/write.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::detail {

class Debugger;

/// Holds a match's process under a debugger, which costs it nothing until it crashes.
class CrashWatch {
public:
    /// Throws `Error` if it is not in a process of its own, or gdb or the debug information is lacking.
    explicit CrashWatch(Simulation& simulation);
    ~CrashWatch();

    /// For when the process has ended. Empty if it did not crash.
    Stack stack();

private:
    std::unique_ptr<Debugger> debugger_;
};

/// Calls `play` again for a match that has crashed, with a game whose processes are watched, and gives the
/// stack of the first that crashes. Empty if none does, or they cannot be watched.
Stack crash_stack(const Game& game, const std::function<void(const Game&)>& play);

}  // namespace lockstep::detail
