#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <lockstep/platform/process.hpp>

#include "support/console.hpp"

namespace lockstep::cli {

struct VideoFormat {
    unsigned width = 1280, height = 720;
    unsigned frames_per_second = 30;
};

/// An ffmpeg process that encodes frames into a file, in the format of its extension. Failures throw `Error`.
class Ffmpeg {
public:
    Ffmpeg(const Console& console, const std::filesystem::path& file, const VideoFormat& format);

    /// Red, green, blue and opacity of each pixel, from the top left.
    void add_frame(std::span<const std::uint8_t> pixels);
    void finish();

private:
    /// Keeps the start of what it has said, and leaves it room to say more.
    void listen();
    [[noreturn]] void fail();

    const Console& console_;
    platform::Process process_;
    std::string complaint_;
};

}  // namespace lockstep::cli
