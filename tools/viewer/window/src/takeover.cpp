#include "takeover.hpp"

#include <glm/geometric.hpp>

#include <lockstep/sim/base/error.hpp>

#include "new_files.hpp"

namespace lockstep::viewer {
namespace {

present::InputLatch latch_for_one(const std::vector<Control>& controls) {
    return {controls, present::default_bindings(controls, 1, present::count_gamepads())};
}

}  // namespace

Takeover::Takeover(Playback& playback, std::uint32_t player)
    : branch_(playback.take_control()),
      player_(player),
      input_(branch_.recorded_input()),
      clock_({.tick_rate = playback.replay().header().tick_rate}),
      latch_(latch_for_one(playback.replay().header().controls)) {
    latch_.set_commander(branch_.game().make_commander(playback.replay().header().setup));
    free_path_beside(playback.replay().path(), "branch")
        .string()
        .copy(typed_path.data(), typed_path.size() - 1);
}

std::vector<std::string> Takeover::bindings() const {
    std::vector<std::string> lines = present::describe_bindings(latch_.controls(), latch_.bindings().front());
    lines.insert(lines.end(), latch_.commander().keys.begin(), latch_.commander().keys.end());
    return lines;
}

void Takeover::steer(std::chrono::nanoseconds elapsed, present::View view, Cameras& cameras) {
    const glm::vec3 before = view.camera.target;
    latch_.move_camera(0, view, std::chrono::duration<float>(elapsed).count(),
                       latch_.commander().free_camera);
    cameras.camera.span = view.camera.span;
    if (glm::distance(view.camera.target, before) > 0.001F) cameras.pan(view.camera.target - before);
}

void Takeover::advance(std::chrono::nanoseconds elapsed, present::Stage& stage, const present::View& view) {
    if (paused) {
        latch_.forget_taps();
        return;
    }
    if (const auto avatar = stage.pose(stage.avatar(player_))) latch_.aim(0, view, avatar->position);
    latch_.locate_presses({&view, 1}, stage);
    try {
        const Tick before = branch_.tick();
        for (std::uint32_t due = clock_.advance(elapsed); due != 0; --due) {
            step();
            stage.play(branch_.scene());
        }
        const Simulation& simulation = branch_.simulation();
        if (simulation.abilities().picture && (branch_.tick() != before || picture_.rgb.empty()))
            simulation.picture(player_, picture_);
    } catch (const Error& error) {
        failure = error.what();
        paused = true;
    }
    stage.set_blend(present::to_float(clock_.blend()));
}

void Takeover::step() {
    input_ = branch_.recorded_input();
    drop_commands_of(player_, input_);
    input_.set_present(player_, true);
    latch_.take(0, input_.values(player_));
    for (const Bytes& command : latch_.take_commands(0, player_, branch_.scene()))
        input_.add_command(player_, command);
    branch_.step(input_);
}

void Takeover::save(const std::filesystem::path& path) const {
    write_new_file(path, [&] { branch_.save(path); });
}

}  // namespace lockstep::viewer
