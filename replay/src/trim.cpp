#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/start.hpp>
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

/// The first tick on which play from the copy's start leaves the recording. Nothing if this build cannot
/// start there, or fails on the way, which is for `verify` to report.
std::optional<Tick> first_tick_off(const Replay& replay, const Snapshot& start, Tick to, const Game& game,
                                   const Progress& progress) {
    HashCursor hashes(replay);
    const Hash first = hashes.at(start.tick).value();
    try {
        std::unique_ptr<Simulation> loaded = detail::load_keyframe(game, replay.header().setup, start, first);
        if (loaded->hash() != first) return std::nullopt;
        for (detail::Run run(std::move(loaded), start.tick, detail::replay_inputs(replay, game.info));
             run.tick() < to;) {
            run.step();
            if (const std::optional<Hash> hash = hashes.at(run.tick());
                hash && *hash != run.simulation().hash())
                return run.tick();
            if (progress) progress(run.tick() - start.tick, to - start.tick);
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    }
    return std::nullopt;
}

/// A state that lacks something would give a copy with a desync that the match never had.
void check_start_is_whole(const Replay& replay, const detail::Excerpt& excerpt, const Game& game,
                          const Progress& progress) {
    const std::optional<Tick> off = first_tick_off(
        replay, excerpt.start ? *excerpt.start : replay.keyframe(excerpt.from), excerpt.to, game, progress);
    if (!off || !Player(replay, game).run_to(*off, progress)) return;
    refuse_trim(replay, fmt::format("a copy that starts at tick {} would differ at tick {}, where the whole "
                                    "replay does not; a member "
                                    "of the state, or a global, is missing from its field list",
                                    excerpt.from, *off));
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
    if (game != nullptr && excerpt.from > replay.first_tick())
        check_start_is_whole(replay, excerpt, *game, options.progress);

    AtomicFile file(out);
    detail::write_compact(replay, excerpt, file, options.progress);
    keep_if_salvaged_in_place(replay, out);
    file.commit();
}

}  // namespace lockstep
