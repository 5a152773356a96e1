#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>

#include <gmock/gmock.h>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/viewer/playback.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::viewer {

struct WalkerFaults {
    /// The first tick on which the second walker is off.
    std::optional<Tick> strays_at;
    /// The tick whose input throws.
    std::optional<Tick> throws_at;
    bool restores = true;
    /// Keeps a value that play depends on outside the fields.
    bool forgets = false;
    std::shared_ptr<std::uint64_t> steps = std::make_shared<std::uint64_t>();
};

/// Two entities, of which the first follows the input. Every tick has an event.
class Walkers : public Simulation {
public:
    explicit Walkers(WalkerFaults faults) : faults_(std::move(faults)) {}

    Tick tick() const override { return state_.tick; }
    Hash hash() const override { return hash_of(state_); }
    Abilities abilities() const override {
        return {.fields = true, .restore = faults_.restores, .scene = true};
    }
    Schema schema() const override { return schema_of(state_); }
    void save(Bytes& out) const override { out = to_bytes(state_); }
    void restore(ByteView bytes) override {
        state_ = from_bytes<Fields>(bytes);
        unlisted_ = 0;
    }

    void step(const TickInput& input) override {
        ++*faults_.steps;
        if (faults_.throws_at == tick()) throw std::runtime_error("a walker tripped");
        ++state_.tick;
        state_.x[0] += input.values(0)[0];
        if (faults_.forgets) state_.x[1] = ++unlisted_;
        if (faults_.strays_at == tick()) ++state_.x[1];
    }

    void scene(Scene& out) const override {
        out.reset(tick());
        for (std::uint32_t i = 0; i < 2; ++i)
            out.add_entity({i, 1}, "walker", {}).size.x = Fixed::from_raw(state_.x[i]);
        out.add_event("step", {}, {});
        if (tick() % 100 == 50) out.add_event("bell", {}, {});
    }

private:
    struct Fields {
        Tick tick = 0;
        std::vector<std::int32_t> x{0, 0};
        LOCKSTEP_FIELDS(tick, x)
    };

    WalkerFaults faults_;
    Fields state_;
    std::int32_t unlisted_ = 0;
};

inline Game walkers(const WalkerFaults& faults = {}) {
    return {{.name = "walkers", .controls = {{"x", ControlKind::axis, -9, 9}}},
            [faults](const Setup&) { return std::make_unique<Walkers>(faults); }};
}

class PlaybackFixture : public testing::Test {
protected:
    Replay record(const Game& game, Tick ticks, const RecorderOptions& options = {},
                  std::uint32_t hash_interval = 1) {
        const std::filesystem::path path = folder_ / (std::to_string(++files_) + ".replay");
        ReplayHeader header = make_header(game.info, {});
        header.hash_interval = hash_interval;
        const std::unique_ptr<Simulation> simulation = game.start(header.setup);
        Bots bots(7, header.setup.players, header.controls);
        Recorder recorder(path, header, *simulation, options);
        recorder.mark("start");
        while (recorder.tick() < ticks) recorder.step(*simulation, bots.next(*simulation));
        recorder.close();
        return Replay(path);
    }

    static Frame run(Playback& playback, double ticks = 0) {
        return playback.advance(std::chrono::duration<double>(ticks / default_tick_rate),
                                steps_budget(1'000'000));
    }

    /// Seeks with no work to spare for the background.
    static void go(Playback& playback, Tick tick) {
        playback.seek(tick);
        while (playback.seek_progress()) playback.advance({}, steps_budget(1));
    }

    test::TempDir folder_;
    int files_ = 0;
};

}  // namespace lockstep::viewer
