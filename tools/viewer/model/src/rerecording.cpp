#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/viewer/rerecording.hpp>

namespace lockstep::viewer {
namespace {

/// The new file stores what the old one does.
RecorderOptions options_like(const Replay& replay) {
    const std::vector<Tick>& keyframes = replay.keyframe_ticks();
    const Tick last = keyframes.empty() ? replay.first_tick() : keyframes.back();
    const Tick before = keyframes.size() > 1 ? keyframes[keyframes.size() - 2] : replay.first_tick();
    return {last - before, replay.has_states(), replay.has_scenes(), stored_looks(replay)};
}

Recorder start_recorder(const Rerecording::Plan& plan, const Game& game, const Simulation& first,
                        const std::filesystem::path& path) {
    const Replay& replay = plan.input.replay();
    if (std::error_code absent; std::filesystem::equivalent(path, replay.path(), absent))
        throw Error("cannot save new input as " + path.string() +
                    ": that is its replay; choose another name");
    ReplayHeader header = replay.header();
    header.set_build(game.info);
    return {path, header, first, plan.known_hash ? RecorderOptions() : options_like(replay)};
}

}  // namespace

Rerecording::Rerecording(Plan plan, const Game& game, const std::filesystem::path& path)
    : plan_(std::move(plan)),
      simulation_(
          lockstep::detail::first_state(plan_.input.replay(), game, plan_.input.replay().header().setup)),
      recorder_(start_recorder(plan_, game, *simulation_, path)) {}

// The journal may hold nothing but the replay's own beginning.
Rerecording::~Rerecording() {
    if (!done()) recorder_.discard();
}

void Rerecording::work() {
    const Tick tick = recorder_.tick();
    for (; next_marker_ < plan_.markers.size() && plan_.markers[next_marker_].tick <= tick; ++next_marker_)
        recorder_.mark(plan_.markers[next_marker_].name, plan_.markers[next_marker_].text);
    if (tick == plan_.input.input_end()) return recorder_.close();
    const TickInput& input = recorder_.add_input(inputs_.at(tick));
    if (tick == plan_.last_tick) return recorder_.close();
    if (plan_.known_hash) return recorder_.add_hash(plan_.known_hash(tick + 1));
    if (lockstep::detail::failure_of([&] { simulation_->step(input); })) return recorder_.close();
    recorder_.add_result(*simulation_);
}

}  // namespace lockstep::viewer
