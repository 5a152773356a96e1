#include <lockstep/present/stage.hpp>

#include "support/compare.hpp"

namespace lockstep::bench {
namespace {

/// 500 walkers around the origin, and the rest out of view. All move on every tick.
struct Parade {
    explicit Parade(std::int32_t count)
        : stage(std::make_shared<present::Looks>(present::read_looks({{"walker.toml", R"(
            [look.walker]
            bones = [{ name = "left", at = [0, 0.1, 1] }, { name = "right", at = [0, -0.1, 1] }]
            parts = [{ at = [0, 0, 1.3] }, { bone = "left" }, { bone = "right" }]
            clips.moving = { left.turn = [[0, 30, 0], [0, -30, 0]], right.turn = [[0, -30, 0], [0, 30, 0]] })"}}))) {
        const std::int32_t stride = count / 500;
        for (std::int32_t i = 0; i < count; ++i) {
            const Vec2 near{Fixed(i / stride % 25 - 12), Fixed(i / stride / 25 - 10)};
            const Vec2 far{200 + i % 300 * 2, i / 300 * 2};
            scene.add_entity({static_cast<std::uint32_t>(i), 1}, "walker",
                             {with_z(i % stride == 0 ? near : far, 0)});
        }
        stage.play(scene);
        tick();
    }

    void tick() {
        const Fixed step = ++scene.tick % 2 == 0 ? 0.1_fx : -0.1_fx;
        for (SceneEntity& entity : scene.entities) entity.pose.position.x += step;
        stage.play(scene);
    }

    void frame() {
        stage.set_blend(0.5F);
        stage.draw({.span = 30}, picture);
    }

    present::Stage stage;
    Scene scene;
    present::Picture picture;
};

void frame_in_100000_vs_1000(benchmark::State& state) {
    Parade large(100'000);
    Parade small(1'000);
    compare(state, [&] { large.frame(); }, [&] { small.frame(); });
    state.counters["in_view"] = static_cast<double>(large.picture.solids.size()) / 3;
    at_most(state, "ratio", 2);
}

void take_in_a_scene(benchmark::State& state) {
    Parade parade(static_cast<std::int32_t>(state.range(0)));
    std::vector<double> seconds;
    for ([[maybe_unused]] auto iteration : state) seconds.push_back(seconds_to([&] { parade.tick(); }));
    report_times(state, "ours", seconds);
}

BENCHMARK(frame_in_100000_vs_1000)->Iterations(51);
BENCHMARK(take_in_a_scene)->Arg(1'000)->Arg(100'000)->Iterations(51);

}  // namespace
}  // namespace lockstep::bench
