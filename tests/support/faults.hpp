#pragma once

/// Ways for a game to go wrong, on every system.

#include <chrono>
#include <csignal>
#include <thread>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace lockstep::test {

#ifdef _WIN32
inline void crash() {
    // Under Wine, the page of a null pointer may be there.
    static constexpr int read_only = 0;
    *const_cast<volatile int*>(&read_only) = 1;
}
/// What a report says of `crash`, and of a breakpoint that has no debugger.
inline constexpr const char* crash_text = "exception 0xC0000005 (access violation)";
inline constexpr const char* breakpoint_text = "exception 0x80000003 (breakpoint)";
#else
/// It leaves no core file, and a sanitizer has nothing to say about it.
inline void crash() { std::raise(SIGKILL); }
inline constexpr const char* crash_text = "signal 9";
inline constexpr const char* breakpoint_text = "signal 5";
#endif

[[noreturn]] inline void hang() {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

inline int process_id() { return getpid(); }

}  // namespace lockstep::test
