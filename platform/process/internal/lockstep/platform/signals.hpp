#pragma once

/// The signals of a command-line tool. Only a program's `main` should take them over.

#include <atomic>
#include <string_view>

namespace lockstep::platform {

/// A game that hangs inside a step never sees the request to stop, so a signal takes effect after this long.
inline constexpr unsigned grace_seconds = 5;

/// From now on Ctrl-C, SIGTERM and SIGHUP, or on Windows Ctrl-Break and closing the console, only make
/// `stop_requested` true, and end the process `grace_seconds` later. A broken pipe or a file that is too
/// large becomes an error of the write.
void catch_stop_signals();
bool stop_requested();
/// The work has ended in time, so a request to stop need not end the process any more.
void stopped_in_order();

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

/// A crash, or a breakpoint that has no debugger, calls `last_words` and then takes its usual course. That
/// function may do no more than a signal handler may.
void on_crash(void (*last_words)(bool breakpoint));

/// Writes to standard error, and is safe in `last_words`.
void print_last_words(std::string_view text);

}  // namespace lockstep::platform
