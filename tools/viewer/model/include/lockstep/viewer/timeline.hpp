#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/header.hpp>

namespace lockstep::viewer {

/// The ticks on which something happened, in bounded memory: when they get too many, neighbours merge.
class TickMarks {
public:
    static constexpr std::size_t most_ticks = 2048;

    /// In any order; a repeat changes nothing.
    void add(Tick tick);
    /// In rising order. Each is the earliest of those that it stands for, so the first is exact.
    const std::vector<Tick>& ticks() const { return ticks_; }
    std::optional<Tick> first() const;

private:
    std::vector<Tick> ticks_;
    /// Ticks that are equal without this many low bits share a mark.
    std::uint32_t shift_ = 0;
};

/// What is known of one side so far. It grows as the background pass and play go on.
struct Timeline {
    static constexpr std::size_t most_event_names = 64;

    std::vector<Marker> markers;
    /// Where the game's hash is not the recorded one.
    TickMarks mismatches;
    /// The first tick that could not be compared, since the field lists have changed, and what stood in the
    /// way.
    std::optional<Tick> not_compared_from;
    std::string obstacle;
    /// What has changed since the recording: the tick rate, revisions and fields.
    std::vector<std::string> changes;
    /// Scene events by name.
    std::map<std::string, TickMarks, std::less<>> events;
    /// How far the background pass has come.
    Tick surveyed_to = 0;
    /// For the user: why this side cannot go on, or what it lacks. Empty if all is well.
    std::string failure;
    /// The last tick that can be shown, if a failure ends the side early.
    std::optional<Tick> failed_at;
};

}  // namespace lockstep::viewer
