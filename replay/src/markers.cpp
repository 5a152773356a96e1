#include <algorithm>

#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/markers.hpp>

#include "compact.hpp"
#include "replay_file.hpp"

namespace lockstep::detail {

void replace_marker(std::vector<Marker>& markers, const std::optional<Marker>& removed,
                    const std::optional<Marker>& added) {
    if (const auto old = std::ranges::find_if(markers, [&](const Marker& each) { return each == removed; });
        old != markers.end())
        markers.erase(old);
    if (added) markers.insert(std::ranges::upper_bound(markers, added->tick, {}, &Marker::tick), *added);
}

void replace_marker(const Replay& replay, const std::optional<Marker>& removed,
                    const std::optional<Marker>& added) {
    const auto refuse = [&](const char* cause) {
        throw Error({platform::path_text(replay.path())},
                    std::string("its markers cannot be changed: ") + cause);
    };
    if (is_read_only(replay.path())) refuse("it is read-only");
    AtomicFile out(replay.path());
    {
        const Replay present(replay.path());
        if (!present.complete())
            refuse("it is unfinished, and would then pass for whole; make a copy with 'trim'");
        if (present.header() != replay.header() || present.last_tick() != replay.last_tick() ||
            present.hash(present.last_tick()) != replay.hash(replay.last_tick()))
            refuse("it holds another match by now");
        for (const Track& track : present.file()->index.tracks) {
            if (find_kind(track.type) == nullptr && (track.flags & portable_flag) == 0)
                refuse("it holds data of a newer Lockstep, which would be lost");
        }
        if (added && (added->tick < present.first_tick() || added->tick > present.input_end()))
            refuse("it has no such tick");
        Excerpt whole{
            present.first_tick(), present.last_tick(), present.pending_inputs(), {}, present.markers()};
        replace_marker(*whole.markers, removed, added);
        write_compact(present, whole, out, {});
    }
    out.commit();
}

}  // namespace lockstep::detail
