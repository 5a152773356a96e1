#include <array>
#include <csignal>

#include <unistd.h>

#include <lockstep/platform/signals.hpp>

namespace lockstep::platform {
namespace {

volatile std::sig_atomic_t stop_signal = 0;
volatile std::sig_atomic_t asked_again = 0;

void stop_now(int /*signal*/) {
    if (Finishing::under_way() && asked_again == 0) {
        alarm(1);
        return;
    }
    std::signal(stop_signal, SIG_DFL);
    std::raise(stop_signal);
}

void ask_to_stop(int signal) {
    if (stop_signal != 0) {
        asked_again = 1;
        return;
    }
    stop_signal = signal;
    std::signal(SIGALRM, stop_now);
    alarm(grace_seconds);
}

void (*crash_listener)(bool) = nullptr;
std::array<struct sigaction, NSIG> earlier_crash_actions;

void handle_crash(int signal, siginfo_t* info, void* context) {
    crash_listener(signal == SIGTRAP);
    const struct sigaction& earlier = earlier_crash_actions[signal];
    sigaction(signal, &earlier, nullptr);
    // A sanitizer's handler needs the fault itself.
    if ((earlier.sa_flags & SA_SIGINFO) != 0) return earlier.sa_sigaction(signal, info, context);
    std::raise(signal);
}

}  // namespace

void catch_stop_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // nohup and background jobs ignore some on purpose.
        if (std::signal(signal, ask_to_stop) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

bool stop_requested() { return stop_signal != 0; }

void stopped_in_order() { alarm(0); }

void on_crash(void (*last_words)(bool breakpoint)) {
    crash_listener = last_words;
    // The crash may be a full stack, so the handler gets one of its own.
    static std::array<char, 1 << 17> memory;
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack.ss_sp = memory.data();
        stack.ss_size = memory.size();
        stack.ss_flags = 0;
        sigaltstack(&stack, nullptr);
    }
    struct sigaction action{};
    action.sa_sigaction = handle_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
        sigaction(signal, &action, &earlier_crash_actions[signal]);
}

void print_last_words(std::string_view text) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace lockstep::platform
