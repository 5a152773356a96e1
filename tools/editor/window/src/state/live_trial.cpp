#include "state/live_trial.hpp"

namespace lockstep::editor {

LiveTrial::LiveTrial(const Game& game, const Setup& setup, const std::shared_ptr<const present::Looks>& looks,
                     std::filesystem::path path)
    : path_(std::move(path)),
      simulation_(game.aside().start(setup)),
      recorder_(path_, make_header(game.info, complete_setup(game.info, setup)), *simulation_),
      latch_(game.info.controls, present::default_bindings(game.info.controls, 1, present::count_gamepads())),
      speaker_(*looks),
      stage_(looks, {.tick_rate = game.info.tick_rate,
                     .on_sound =
                         [this](Name sound, glm::vec3 position, float volume) {
                             speaker_.listen_from(views_.nearest_target(position));
                             speaker_.play(sound, position, volume);
                         }}),
      match_(*simulation_, recorder_, latch_, {.on_scene = [this](const Scene& scene) { show(scene); }}) {
    latch_.set_commander(game.make_commander(setup));
}

void LiveTrial::show(const Scene& scene) {
    if (scene.tick == 0) views_.survey(scene);
    stage_.play(scene);
}

void LiveTrial::advance(std::chrono::nanoseconds elapsed, float window_aspect) {
    views_.aim(latch_, stage_);
    if (std::exchange(started_, true)) match_.advance(elapsed);
    stage_.set_blend(match_.blend());
    views_.follow(stage_, window_aspect);
}

std::filesystem::path LiveTrial::finish() {
    recorder_.close();
    return path_;
}

std::vector<std::string> LiveTrial::bindings() const {
    return present::describe_bindings(latch_.controls(), latch_.bindings().front());
}

}  // namespace lockstep::editor
