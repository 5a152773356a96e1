#include "commands/render/ffmpeg.hpp"

#include <array>
#include <string>
#include <vector>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::cli {
namespace {

std::vector<std::string> ffmpeg_words(const std::filesystem::path& file, const VideoFormat& format) {
    const std::string program = platform::find_program("ffmpeg");
    if (program.empty())
        throw Error(
            "a video needs ffmpeg, which is not on the PATH; install it, or write one tick to a .png file");
    // Most players need 4:2:0 colour, which needs an even size.
    const std::string filter = file.extension() == ".gif"
                                   ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer"
                                   : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    const std::string size = std::to_string(format.width) + 'x' + std::to_string(format.height);
    const std::string rate = std::to_string(format.frames_per_second);
    return {program,
            "-y",
            "-v",
            "error",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgba",
            "-s",
            size,
            "-r",
            rate,
            "-i",
            "pipe:0",
            "-vf",
            filter,
            "file:" + file.string()};
}

}  // namespace

Ffmpeg::Ffmpeg(const Console& console, const std::filesystem::path& file, const VideoFormat& format)
    : console_(console),
      process_(platform::command_line(ffmpeg_words(file, format)),
               platform::Process::Wiring::piped_with_errors) {}

void Ffmpeg::listen() {
    std::array<std::uint8_t, 4096> said{};
    const std::size_t count = process_.read(said).value_or(0);
    if (complaint_.size() < said.size()) complaint_.append(said.begin(), said.begin() + count);
}

void Ffmpeg::add_frame(std::span<const std::uint8_t> pixels) {
    while (!pixels.empty()) {
        console_.check_interrupt();
        if (process_.has_exited()) fail();
        process_.wait(true, std::chrono::milliseconds(50));
        listen();
        pixels = pixels.subspan(process_.write(pixels));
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
