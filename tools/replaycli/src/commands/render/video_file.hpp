#pragma once

#include <filesystem>
#include <optional>

#include <lockstep/platform/file.hpp>
#include <lockstep/platform/scratch_folder.hpp>

#include "commands/render/ffmpeg.hpp"

namespace lockstep::cli {

struct VideoFormat {
    unsigned width = 1280, height = 720;
    unsigned frames_per_second = 30;
    /// H.264 that any browser plays, and in which it can seek quickly to any one frame.
    bool for_page = false;
};

/// Encodes frames and sound into a file, in the format of its extension. Its memory does not grow with the
/// length: what needs a second pass waits in temporary files. Failures throw `Error`.
class VideoFile {
public:
    VideoFile(const Console& console, std::filesystem::path file, const VideoFormat& format, bool has_sound);

    /// Red, green, blue and opacity of each pixel, from the top left.
    void add_frame(std::span<const std::uint8_t> pixels) { frames_->write(pixels); }
    /// As `present::Mixer` gives it.
    void add_sound(std::span<const std::int16_t> samples);
    void finish();

private:
    const Console& console_;
    std::filesystem::path file_;
    platform::ScratchFolder scratch_;
    std::optional<platform::File> sound_;
    /// Empty if one pass does it all.
    std::vector<std::string> second_pass_;
    std::optional<Ffmpeg> frames_;
};

}  // namespace lockstep::cli
