#pragma once

#include <gmock/gmock.h>

#include <lockstep/present/stage.hpp>

namespace lockstep::present::test {

inline std::shared_ptr<const Looks> robot_looks() {
    return std::make_shared<Looks>(read_looks({{"robot.toml", R"(
        [look.robot]
        colors.paint = "#ff0000"
        bones = [{ name = "arm" }, { name = "hand", parent = "arm", at = [2, 0, 0] }]
        parts = [{ bone = "arm", top_bone = "hand", color = "paint" }]
        tints.hit = "#ffffff"
        hide_in = ["inside"]
        state_effects.burning = "smoke"
        clips.moving = { metres = 4, hand.at = [[0, 0, 0], [0, 0, 1]] }
        [look.ghost]
        base = "robot"
        colors.paint = "#0000ff"
        clips.gone = { seconds = 1, arm.at = [[0, 0, 0], [0, 0, 15]] }
        [look.custom]
        type = "beacon"
        [effect.zap]
        bone = "hand"
        light = { size = 3, seconds = 1 }
        particles = [{ count = 5, seconds = 1 }]
        sound = "zap"
        shake = 0.5
        rumble = 1
        [effect.smoke]
        particles = [{ count = 1 }]
        [sound.zap]
        layers = [{ hz = 441, seconds = 0.1 }])"}}));
}

inline constexpr Entity robot{3, 1};

/// A scene with one robot at `x`.
inline Scene robot_at(Tick tick, Fixed x, std::uint16_t period = 1, Label look = "robot") {
    Scene scene;
    scene.reset(tick);
    scene.add_entity(robot, look, {{x, 0, 0}}).period = period;
    scene.set_avatar(0, robot);
    return scene;
}

inline float x_at(Stage& stage, float blend, Entity id = robot) {
    stage.set_blend(blend);
    return stage.pose(id).value().position.x;
}

inline Picture picture_at(Stage& stage, float blend, const Camera& camera = {}) {
    Picture picture;
    stage.set_blend(blend);
    stage.draw(camera, picture);
    return picture;
}

}  // namespace lockstep::present::test
