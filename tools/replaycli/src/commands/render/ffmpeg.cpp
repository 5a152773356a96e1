#include "commands/render/ffmpeg.hpp"

#include <array>
#include <string>
#include <vector>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::cli {
namespace {

std::vector<std::string> ffmpeg_words(const std::vector<std::string>& arguments) {
    const std::string program = platform::find_program("ffmpeg");
    if (program.empty())
        throw Error(
            "a video needs ffmpeg, which is not on the PATH; install it, or write one tick to a .png file");
    std::vector<std::string> words{program, "-y", "-v", "error"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

}  // namespace

Ffmpeg::Ffmpeg(const Console& console, const std::vector<std::string>& arguments)
    : console_(console),
      process_(platform::command_line(ffmpeg_words(arguments)),
               platform::Process::Wiring::piped_with_errors) {}

void Ffmpeg::listen() {
    std::array<std::uint8_t, 4096> said{};
    const std::size_t count = process_.read(said).value_or(0);
    if (complaint_.size() < said.size()) complaint_.append(said.begin(), said.begin() + count);
}

void Ffmpeg::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        console_.check_interrupt();
        if (process_.has_exited()) fail();
        process_.wait(true, std::chrono::milliseconds(50));
        listen();
        bytes = bytes.subspan(process_.write(bytes));
    }
}

void Ffmpeg::finish() {
    const bool encoded = process_.succeeds([&] {
        listen();
        return !console_.environment().interrupted();
    });
    if (!encoded) fail();
    console_.check_interrupt();
}

void Ffmpeg::fail() {
    console_.check_interrupt();
    listen();
    const std::string cause = complaint_.substr(0, complaint_.find('\n'));
    throw Error("ffmpeg failed, so nothing was written: " + (cause.empty() ? "it gave no reason" : cause));
}

}  // namespace lockstep::cli
