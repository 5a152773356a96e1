#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/header.hpp>
#include <lockstep/sim/base/entity.hpp>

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
    void drop_after(Tick tick);

private:
    std::vector<Tick> ticks_;
    /// Ticks that are equal without this many low bits share a mark.
    std::uint32_t shift_ = 0;
};

/// When one sort of thing happens: an event of one name, or a command of one type.
struct Lane {
    enum class Sort { command, rule, scene };

    struct Entry {
        Tick tick = 0;
        Entity entity;
        /// The entity's look, or the command with its player.
        std::string detail;
    };

    /// A frequent event would otherwise fill the memory.
    static constexpr std::size_t most_entries = 50'000;

    Sort sort = Sort::scene;
    /// Each once, in rising order.
    std::vector<Tick> ticks;
    /// In order of time. Past the limit, only `ticks` grows.
    std::vector<Entry> entries;

    void add(Entry entry);
    void drop_from(Tick tick);
};

/// The name of the markers that a user places in the viewer.
inline constexpr const char* bookmark_name = "bookmark";

/// What is known of one side so far. It grows as the background pass and play go on.
struct Timeline {
    static constexpr std::size_t most_lanes = 128;

    std::vector<Marker> markers;
    /// Where the game's hash is not the recorded one.
    TickMarks mismatches;
    /// The first tick that could not be compared, since the field lists have changed, and what stood in the
    /// way.
    std::optional<Tick> not_compared_from;
    std::string obstacle;
    /// What has changed since the recording: the tick rate, revisions and fields.
    std::vector<std::string> changes;
    /// By the name of the event, or of the command with `command ` before it.
    std::map<std::string, Lane, std::less<>> lanes;
    /// Changes whenever they do.
    std::uint64_t lanes_revision = 0;
    /// How far the background pass has come.
    Tick surveyed_to = 0;
    /// For the user: why this side cannot go on, or what it lacks. Empty if all is well.
    std::string failure;
    /// The last tick that can be shown, if a failure ends the side early.
    std::optional<Tick> failed_at;
};

}  // namespace lockstep::viewer
