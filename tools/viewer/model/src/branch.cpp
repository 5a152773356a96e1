#include <lockstep/replay/player.hpp>
#include <lockstep/viewer/branch.hpp>
#include <lockstep/viewer/rerecording.hpp>

namespace lockstep::viewer {

Branch::Branch(const InputTrack& input, std::vector<Marker> markers, Game game,
               std::unique_ptr<Simulation> simulation, bool verified)
    : before_(std::make_unique<InputTrack>(input)),
      markers_(std::move(markers)),
      game_(std::move(game)),
      simulation_(std::move(simulation)),
      verified_(verified),
      fork_tick_(simulation_->tick()),
      hashes_{simulation_->hash()} {
    std::erase_if(markers_, [&](const Marker& marker) { return marker.tick > fork_tick_; });
    markers_.push_back({fork_tick_, "branch", "new input from here on"});
    scene_.reset(fork_tick_);
    if (simulation_->abilities().scene) simulation_->scene(scene_);
}

TickInput Branch::recorded_input() {
    if (tick() < before_->last_tick()) return recorded_.at(tick());
    return {header().setup.players, header().controls};
}

void Branch::step(const TickInput& input) {
    if (fatal_input_) throw Error("the game has failed, so this branch can only be saved");
    input.check(header().setup.players, header().controls);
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
    Rerecording::Plan plan{*before_, markers_, tick()};
    plan.input.replace_from(fork_tick_, inputs_);
    if (fatal_input_) plan.input.replace_from(tick(), {&*fatal_input_, 1});
    HashCursor recorded(before_->replay());
    // Where the replay has no hash, the recorder stores none either.
    if (verified_)
        plan.known_hash = [&](Tick at) {
            return at < fork_tick_ ? recorded.at(at).value_or(0) : hashes_[at - fork_tick_];
        };
    for (Rerecording recording(std::move(plan), game_, path); !recording.done();) {
        if (progress && recording.ticks_done() != 0) progress(recording.ticks_done(), recording.ticks());
        recording.work();
    }
}

}  // namespace lockstep::viewer
