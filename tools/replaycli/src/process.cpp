#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include <lockstep/cli/run.hpp>
#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/own_process.hpp>
#include <lockstep/platform/signals.hpp>
#include <lockstep/platform/system.hpp>

#include "support/console.hpp"
#include "support/crash_note.hpp"

namespace lockstep::cli {
namespace {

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
        if (!platform::reader_has_gone()) throw OutputError(std::strerror(errno));
        reader_gone_ = true;
    }

    bool reader_gone_ = false;
};

}  // namespace

int run(int argc, char** argv, const std::vector<Game>& games, const present::RepresentationTypes& types) {
    platform::prepare_standard_streams();
    platform::catch_stop_signals();
    StandardOutput buffer;
    std::ostream out(&buffer);
    out.exceptions(std::ios::badbit);
    // Flushing std::cout for each log line would flush stdout too, and swallow its error.
    std::cerr.tie(nullptr);

    Environment environment{out, std::cerr};
    environment.types = types;
    environment.terminal = platform::standard_error_is_terminal();
    const char* const no_color = std::getenv("NO_COLOR");
    environment.colors =
        platform::standard_error_shows_colors() && (no_color == nullptr || *no_color == '\0');
    environment.interrupted = platform::stop_requested;
    std::vector<std::string> words(argv, argv + argc);
    if (!words.empty()) {
        const std::filesystem::path program = words.front();
        environment.program = (platform::is_windows ? program.stem() : program.filename()).string();
        environment.invocation = words.front();
        environment.executable = platform::own_executable(words.front());
        environment.serve_command = platform::command_line({environment.executable, "serve"});
        words.erase(words.begin());
    }
    print_crash_notes(environment.program);
    const int status = run(words, games, environment);
    platform::stopped_in_order();
    return status;
}

}  // namespace lockstep::cli
