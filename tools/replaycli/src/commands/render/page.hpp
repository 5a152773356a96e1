#pragma once

#include <string>
#include <vector>

#include <lockstep/replay/query.hpp>

#include "commands/render/film.hpp"

namespace lockstep::cli {

/// What a page has beside its video.
struct PagePlan {
    std::string title;
    std::vector<query::FieldQuestion> fields;
    /// Beside the replay's own.
    std::vector<Marker> markers;
    /// The tick that it opens on, if that is not the first.
    std::optional<Tick> start;
    /// Fields that are too many or never there are left out. Otherwise that is an `Error`.
    bool fields_are_optional = false;
};

/// The least rate of 30 or more at which each tick starts a frame.
unsigned page_frame_rate(std::uint32_t tick_rate);

/// Writes `film.output` as one HTML file, whole or not at all. The frames a second must be a multiple of the
/// tick rate. `game` is for a run of its own, and is missing if the replay's stored scenes are drawn.
Film make_page(Console& console, const Replay& replay, const std::optional<Game>& game, Footage& footage,
               FilmPlan film, const PagePlan& page);

}  // namespace lockstep::cli
