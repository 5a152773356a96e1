#pragma once

#include <filesystem>
#include <optional>

#include <glm/ext/vector_float2.hpp>

#include "commands/render/ffmpeg.hpp"
#include "commands/render/footage.hpp"

namespace lockstep::cli {

/// What to draw, and where to put it.
struct FilmPlan {
    std::filesystem::path output;
    /// A PNG of `from`, rather than a video.
    bool still = true;
    Tick from = 0, to = 0;
    VideoFormat format;
    std::uint32_t player = 0;
    std::optional<glm::vec2> at;
    std::optional<float> span_metres;
    bool top_down = false;
};

/// Writes the output whole or not at all, and returns the number of frames. Throws `Error` with no display.
std::uint64_t make_film(Console& console, const Replay& replay, Footage& footage, const FilmPlan& plan);

}  // namespace lockstep::cli
