#pragma once

/// A game with content, an outcome and a HUD, in builds with other field lists and planted faults.

#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/sim/world/outcome.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {

/// Each acts in the step that leads to its tick.
struct SiegeFaults {
    Tick extra_damage = 0;
    Tick failure = 0;
    Tick new_system = 0;
};

/// From tick 21 on the wall takes `power` damage a tick, and it falls at 60.
struct Siege {
    explicit Siege(const Setup& setup) {
        const std::string& text = setup.content.at("ram.toml");
        power = std::stoi(text.substr(text.find('=') + 1));
    }

    void step(const TickInput& input) {
        begin_system("move");
        ++steps;
        place += input.values(0)[pace_control];
        if (faults.new_system != 0) begin_system("wind");
        if (steps == faults.new_system) ++place;
        begin_system("ram");
        if (steps == faults.failure) throw Error("planted failure");
        if (steps > 20) damage += power;
        if (steps == faults.extra_damage) ++damage;
        if (damage >= 60 && outcome.result.empty()) outcome = {"won", steps};
    }

    void scene(Scene& out) const { out.add_hud(std::nullopt, "damage", damage); }

    SiegeFaults faults;
    std::size_t pace_control = 0;
    std::int32_t power = 0;
    Tick steps = 0;
    std::int32_t place = 0;
    std::int32_t damage = 0;
    Outcome outcome;
    LOCKSTEP_FIELDS(steps, place, damage, outcome)
};

/// One field is new, one is gone and one has moved.
struct ReshapedSiege : Siege {
    using Siege::Siege;
    std::int32_t morale = 5;
    LOCKSTEP_FIELDS(morale, damage, place, outcome)
};

template <class State = Siege>
Game siege_game(SiegeFaults faults = {}, const std::vector<Control>& controls = controls_of<WalkPad>()) {
    const auto pace = std::ranges::find(controls, "pace", &Control::name) - controls.begin();
    return {{.name = "siege",
             .controls = controls,
             .content = {{"ram.toml", "power = 2\n"}},
             .former_fields = {.removed = {"state.steps"}}},
            [faults, pace](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<State>>(setup);
                simulation->state().faults = faults;
                simulation->state().pace_control = static_cast<std::size_t>(pace);
                return simulation;
            }};
}

inline ContentFiles weaker_ram() { return {{"ram.toml", "power = 1\n"}}; }

/// The controls of `WalkPad` in another order, after a new one.
inline std::vector<Control> rearranged_controls() {
    const std::vector<Control> old = controls_of<WalkPad>();
    return {{.name = "duck"}, old[1], old[0]};
}

struct SiegePlan {
    RecorderOptions options;
    Tick ticks = 60;
    std::uint32_t hash_interval = 1;
    bool close = true;
};

class SiegeTest : public testing::Test {
protected:
    Replay record(const SiegePlan& plan = {}) {
        const std::filesystem::path path = folder_ / std::to_string(++files_);
        const Game game = siege_game();
        ReplayHeader header = make_header(game.info, walk_setup());
        header.hash_interval = plan.hash_interval;
        header.player_names = {"Ada"};
        const auto simulation = game.start(header.setup);
        Recorder recorder(path, header, *simulation, plan.options);
        for (Tick tick = 0; tick < plan.ticks; ++tick) {
            if (tick == 10) recorder.mark("gate", "reached");
            TickInput input = walk_input(tick);
            if (tick == 12) input.add_command(1, bytes_of("charge"));
            recorder.step(*simulation, input);
        }
        if (plan.close) recorder.close();
        return Replay(path);
    }

    TempDir folder_;
    int files_ = 0;
};

}  // namespace lockstep::test
