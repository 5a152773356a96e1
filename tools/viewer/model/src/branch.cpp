#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/viewer/branch.hpp>

namespace lockstep::viewer {

Branch::Branch(Replay replay, Game game, std::unique_ptr<Simulation> simulation, bool verified)
    : replay_(std::move(replay)),
      game_(std::move(game)),
      recorded_(replay_, game_.info),
      simulation_(std::move(simulation)),
      verified_(verified),
      fork_tick_(simulation_->tick()),
      hashes_{simulation_->hash()} {
    scene_.reset(fork_tick_);
    if (simulation_->abilities().scene) simulation_->scene(scene_);
}

TickInput Branch::recorded_input() {
    if (tick() < replay_.last_tick()) return recorded_.at(tick());
    return {replay_.header().setup.players, replay_.header().controls};
}

void Branch::step(const TickInput& input) {
    if (fatal_input_) throw Error("the game has failed, so this branch can only be saved");
    input.check(replay_.header().setup.players, replay_.header().controls);
    fatal_input_ = input;
    try {
        simulation_->step(input);
        scene_.reset(tick() + 1);
        if (simulation_->abilities().scene) simulation_->scene(scene_);
        hashes_.push_back(simulation_->hash());
    } catch (const StepError&) {
        throw;
    } catch (const std::exception& error) {
        throw StepError(tick(), error.what());
    }
    inputs_.push_back(input);
    fatal_input_.reset();
}

void Branch::save(const std::filesystem::path& path, const Progress& progress) const {
    if (std::error_code absent; std::filesystem::equivalent(path, replay_.path(), absent)) {
        throw Error("cannot save the branch as " + path.string() +
                    ": that is its replay; choose another name");
    }
    ReplayHeader header = replay_.header();
    header.set_build(game_.info);
    const std::unique_ptr<Simulation> simulation =
        lockstep::detail::first_state(replay_, game_, header.setup);
    Recorder recorder(path, header, *simulation);
    InputCursor inputs(replay_, game_.info);
    HashCursor hashes(replay_);
    const std::vector<Marker> markers = replay_.markers();
    auto marker = markers.begin();
    try {
        for (Tick at = header.first_tick;; ++at) {
            for (; marker != markers.end() && marker->tick <= std::min(at, fork_tick_); ++marker) {
                recorder.mark(marker->name, marker->text);
            }
            if (at == fork_tick_) recorder.mark("branch", "new input from here on");
            if (at == tick()) break;
            const TickInput& input = at < fork_tick_ ? inputs.at(at) : inputs_[at - fork_tick_];
            if (verified_) {
                recorder.add_input(input);
                // Where the replay has no hash, the recorder stores none either.
                recorder.add_hash(at + 1 < fork_tick_ ? hashes.at(at + 1).value_or(0)
                                                      : hashes_[at + 1 - fork_tick_]);
            } else {
                recorder.step(*simulation, input);
            }
            if (progress) progress(at + 1 - header.first_tick, tick() - header.first_tick);
        }
        if (fatal_input_) recorder.add_input(*fatal_input_);
    } catch (...) {
        // The journal may hold nothing but the replay's own beginning.
        recorder.discard();
        throw;
    }
    recorder.close();
}

}  // namespace lockstep::viewer
