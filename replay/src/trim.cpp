#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/trim.hpp>

#include "compact.hpp"
#include "io/output_path.hpp"
#include "replay_file.hpp"

namespace lockstep {
namespace {

[[noreturn]] void refuse_trim(const Replay& replay, std::string_view reason) {
    throw Error(fmt::format("cannot trim {}: {}", platform::path_text(replay.path()), reason));
}

void check_trim_end(const Replay& replay, Tick tick) {
    if (tick < replay.first_tick() || tick > replay.last_tick()) {
        refuse_trim(replay, fmt::format("it has no tick {}; it runs from tick {} to {}", tick,
                                        replay.first_tick(), replay.last_tick()));
    }
    if (!replay.has_hash(tick)) {
        refuse_trim(replay, fmt::format("tick {} has no hash; choose a multiple of {}", tick,
                                        replay.header().hash_interval));
    }
}

Snapshot simulate_to(const Replay& replay, Tick tick, const Game* game, const Progress& progress) {
    if (game == nullptr) {
        refuse_trim(replay, fmt::format("tick {} has no keyframe, so starting there needs the game '{}'",
                                        tick, replay.header().game));
    }
    Player player(replay, *game);
    if (!player.simulation().abilities().restore) {
        refuse_trim(replay, "the game cannot load a state, so only the end can be trimmed");
    }
    if (!player.seek(tick, progress)) {
        refuse_trim(replay, fmt::format("this build does not reach the recorded state of tick {}; start at a "
                                        "keyframe, or use the build that recorded it ({})",
                                        tick, replay.header().build));
    }
    if (!player.keyframe_refusal().empty()) refuse_trim(replay, player.keyframe_refusal());
    if (player.rejected_keyframe()) {
        refuse_trim(
            replay,
            fmt::format("play from the keyframe of tick {} differs from the recording, so a copy would "
                        "too; a member of the state is probably missing from its field list",
                        *player.rejected_keyframe()));
    }
    return player.simulation().snapshot();
}

/// The part after damage may still be of use to someone, so it is never overwritten.
void keep_if_salvaged_in_place(const Replay& replay, const std::filesystem::path& out) {
    std::error_code error;
    if (!replay.damaged() || !std::filesystem::equivalent(replay.path(), out, error)) return;
    const std::filesystem::path copy = detail::unused_name(out, ".damaged");
    if (!std::filesystem::copy_file(out, copy, error)) platform::fail_on_file("write", copy, error);
}

bool lacks_starting_keyframe(const Replay& replay, const TrimOptions& options) {
    const std::vector<Tick>& keyframes = replay.keyframe_ticks();
    return options.from > replay.first_tick() &&
           !std::binary_search(keyframes.begin(), keyframes.end(), *options.from);
}

}  // namespace

bool trim_needs_game(const Replay& replay, const TrimOptions& options) {
    return lacks_starting_keyframe(replay, options) && !StateCursor(replay).at(*options.from);
}

void trim(const Replay& replay, const std::filesystem::path& out, const TrimOptions& options,
          const Game* game) {
    replay.file()->check_whole();
    detail::Excerpt excerpt{.from = options.from.value_or(replay.first_tick()),
                            .to = options.to.value_or(replay.last_tick())};
    check_trim_end(replay, excerpt.from);
    check_trim_end(replay, excerpt.to);
    if (excerpt.from > excerpt.to) {
        refuse_trim(replay,
                    fmt::format("the start, tick {}, is after the end, tick {}", excerpt.from, excerpt.to));
    }
    if (!options.to && options.keep_pending_input) excerpt.pending_inputs = replay.pending_inputs();
    if (lacks_starting_keyframe(replay, options)) {
        excerpt.start = StateCursor(replay).at(excerpt.from);
        if (!excerpt.start) excerpt.start = simulate_to(replay, excerpt.from, game, options.progress);
    }

    AtomicFile file(out);
    detail::write_compact(replay, excerpt, file, options.progress);
    keep_if_salvaged_in_place(replay, out);
    file.commit();
}

}  // namespace lockstep
