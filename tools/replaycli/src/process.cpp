#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include <lockstep/cli/run.hpp>

#include "frame/console.hpp"
#include "frame/finishing.hpp"
#include "frame/quoting.hpp"
#include "match/crash_note.hpp"

namespace lockstep::cli {
namespace {

/// A game that hangs inside a step never sees the request to stop, so the signal takes effect after this
/// long.
constexpr unsigned grace_seconds = 5;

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

void take_over_signals() {
    // Ignored, these become errors of the write that caused them.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // nohup and background jobs ignore some on purpose.
        if (std::signal(signal, ask_to_stop) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

/// Otherwise a replay could take a closed stream's descriptor, and get the messages meant for that stream.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

/// The file that this process runs, which was started as `name`.
std::string own_executable(const std::string& name) {
    std::error_code error;
    const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? name : path.string();
}

/// Standard output, which reports why a write failed and drops what follows once its reader has gone.
class StandardOutput final : public std::streambuf {
private:
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        const auto count = static_cast<std::size_t>(size);
        if (!reader_gone_ && std::fwrite(text, 1, count, stdout) != count) fail();
        return size;
    }

    int_type overflow(int_type letter) override {
        const char text = traits_type::to_char_type(letter);
        if (letter != traits_type::eof()) xsputn(&text, 1);
        return traits_type::not_eof(letter);
    }

    int sync() override {
        if (!reader_gone_ && std::fflush(stdout) != 0) fail();
        return 0;
    }

    void fail() {
        if (errno != EPIPE) throw OutputError(std::strerror(errno));
        reader_gone_ = true;
    }

    bool reader_gone_ = false;
};

}  // namespace

int run(int argc, char** argv, const std::vector<Game>& games, const present::RepresentationTypes& types) {
    occupy_closed_streams();
    take_over_signals();
    StandardOutput buffer;
    std::ostream out(&buffer);
    out.exceptions(std::ios::badbit);
    // Flushing std::cout for each log line would flush stdout too, and swallow its error.
    std::cerr.tie(nullptr);

    Environment environment{out, std::cerr};
    environment.types = types;
    environment.terminal = isatty(STDERR_FILENO) != 0;
    environment.interrupted = [] { return stop_signal != 0; };
    std::vector<std::string> words(argv, argv + argc);
    if (!words.empty()) {
        environment.program = words.front().substr(words.front().rfind('/') + 1);
        environment.invocation = words.front();
        environment.serve_command = quote_for_shell(own_executable(words.front())) + " serve";
        words.erase(words.begin());
    }
    print_crash_notes(environment.program);
    const int status = run(words, games, environment);
    alarm(0);
    return status;
}

}  // namespace lockstep::cli
