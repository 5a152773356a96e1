#pragma once

/// A game of three systems, in which a build can have one planted fault.

#include <lockstep/replay/bisect.hpp>
#include <lockstep/sim/random/random.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {

enum class DuelFault {
    none,
    field,
    healing,
    extra_draw,
    extra_system,
    idle_system,
    failure,
    start,
    unrepeatable
};

/// Every fault but `start` first shows in the state of this tick.
inline constexpr Tick duel_fault_tick = 23;

struct Duel {
    static constexpr std::uint32_t extra_draw_line = __LINE__ + 14;

    explicit Duel(const Setup& setup) : random(setup.seed, "combat") {}

    void step(const TickInput& input) {
        const auto planted = [&](DuelFault kind) { return fault == kind && steps == duel_fault_tick; };
        begin_system("move");
        ++steps;
        place += input.get<WalkPad>(0).pace;
        log.resize(steps % 5, place);
        if (fault == DuelFault::extra_system || fault == DuelFault::idle_system) begin_system("cheat");
        if (planted(DuelFault::extra_system)) ++place;
        begin_system("weapons");
        if (planted(DuelFault::failure)) throw Error("planted failure");
        if (planted(DuelFault::extra_draw)) random.between(0, 9);
        damage += random.between(1, 6);
        if (planted(DuelFault::field) || planted(DuelFault::idle_system)) ++damage;
        if (planted(DuelFault::unrepeatable)) damage += run;
        begin_system("glow");
        glow = planted(DuelFault::healing) ? 0.5F : 0.25F;
    }

    DuelFault fault = DuelFault::none;
    std::int32_t run = 0;
    Random random;
    Tick steps = 0;
    std::int32_t place = 0;
    std::int32_t damage = 0;
    float glow = 0;
    std::vector<std::int32_t> log;
    LOCKSTEP_FIELDS(random, steps, place, damage, glow, log)
};

inline Game duel_game(DuelFault fault = DuelFault::none) {
    return {walk_game().info, [fault, runs = std::make_shared<std::int32_t>()](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<Duel>>(setup);
                simulation->state().fault = fault;
                simulation->state().run = ++*runs;
                if (fault == DuelFault::start) simulation->state().place = 1;
                return simulation;
            }};
}

struct DuelPlan {
    DuelFault fault = DuelFault::none;
    Tick ticks = 60;
    std::uint32_t hash_interval = 1;
    RecorderOptions options;
    Setup setup = walk_setup();
    std::function<void(Tick, TickInput&)> edit;
    bool close = true;
};

class DuelTest : public testing::Test {
protected:
    Replay record(const DuelPlan& plan = {}) {
        const std::filesystem::path path = folder_ / std::to_string(++files_);
        const auto simulation = duel_game(plan.fault).start(walk_setup());
        ReplayHeader header = walk_header();
        header.setup = complete_setup(walk_game().info, walk_setup());
        header.setup.seed = plan.setup.seed;
        header.setup.content = plan.setup.content;
        header.setup.overrides = plan.setup.overrides;
        header.hash_interval = plan.hash_interval;
        Recorder recorder(path, header, *simulation, plan.options);
        for (Tick tick = 0; tick < plan.ticks; ++tick) {
            TickInput input = walk_input(tick);
            if (plan.edit) plan.edit(tick, input);
            recorder.step(*simulation, input);
        }
        if (plan.close) recorder.close();
        return Replay(path);
    }

    TempDir folder_;
    int files_ = 0;
};

}  // namespace lockstep::test
