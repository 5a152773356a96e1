#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <sys/types.h>

#include "frame/console.hpp"

namespace lockstep::cli {

struct VideoFormat {
    unsigned width = 1280, height = 720;
    unsigned frames_per_second = 30;
};

/// An ffmpeg process that encodes frames into a file, in the format of its extension. Failures throw `Error`.
class Ffmpeg {
public:
    /// It keeps a log beside `file`.
    Ffmpeg(const Console& console, const std::filesystem::path& file, const VideoFormat& format);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    /// Ends the process, if `finish` has not.
    ~Ffmpeg();

    /// Red, green, blue and opacity of each pixel, from the top left.
    void add_frame(std::span<const std::uint8_t> pixels);
    void finish();

private:
    bool close_and_wait();
    [[noreturn]] void fail() const;

    const Console& console_;
    std::filesystem::path log_;
    pid_t process_ = 0;
    int input_ = -1;
};

}  // namespace lockstep::cli
