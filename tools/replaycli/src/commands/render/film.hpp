#pragma once

#include <filesystem>
#include <optional>

#include <glm/ext/vector_float2.hpp>

#include "commands/render/footage.hpp"
#include "commands/render/video_file.hpp"

namespace lockstep::cli {

/// What to draw, and where to put it.
struct FilmPlan {
    std::filesystem::path output;
    /// A PNG of `from`, rather than a video.
    bool still = true;
    Tick from = 0, to = 0;
    VideoFormat format;
    std::uint32_t player = 0;
    /// Draws what the player does not see too.
    bool all_seeing = false;
    std::optional<glm::vec2> at;
    std::optional<float> span_metres;
    bool top_down = false;
    /// Draws the game's own picture, and not its scene.
    bool own_picture = false;
    /// A second build, whose picture goes beside it.
    Footage* against = nullptr;
};

struct Film {
    std::uint64_t frames = 0;
    /// In all frames together, between the two builds.
    std::uint64_t differing_pixels = 0;
};

/// Writes the output whole or not at all. Throws `Error` if a scene is to be drawn with no display.
Film make_film(Console& console, const Replay& replay, Footage& footage, const FilmPlan& plan);

}  // namespace lockstep::cli
