#include <thread>

#include "replay/walk_game.hpp"

namespace lockstep::test {
namespace {

enum class HikeFault { none, drift, failure, remembers, expects_memory };

/// A walk with a planted fault, and a member that a keyframe lacks.
struct Hike : Walk {
    using Walk::Walk;

    void step(const TickInput& input) {
        Walk::step(input);
        ++steps_since_load;
        const bool planted = input == planted_on;
        if (fault == HikeFault::drift && planted) ++trail;
        if (fault == HikeFault::failure && planted) throw Error("planted failure");
        if (fault == HikeFault::remembers && planted && steps_since_load > 1) ++trail;
        if (fault == HikeFault::expects_memory && planted && steps_since_load == 1) ++trail;
    }

    HikeFault fault = HikeFault::none;
    TickInput planted_on;
    Tick steps_since_load = 0;
};

/// The fault acts on the input of `tick`.
Game hike_game(HikeFault fault, Tick tick) {
    return {walk_game().info, [=](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<Hike>>(setup);
                simulation->state().fault = fault;
                simulation->state().planted_on = walk_input(tick);
                return simulation;
            }};
}

std::string verdict_text(const Verification& result) {
    return testing::PrintToString(std::tuple(result.ok(), result.ticks,
                                             result.first_difference.value_or(HashDifference()).tick,
                                             result.failure.value_or(GameFailure()).message));
}

class Segments : public testing::Test {
protected:
    Replay record(const WalkPlan& plan = {.ticks = 105, .keyframe_interval = 10}) {
        const std::filesystem::path path = folder_ / std::to_string(++files_);
        record_walk(path, plan);
        return Replay(path);
    }

    TempDir folder_;
    int files_ = 0;
};

TEST_F(Segments, ASoundReplayPassesInSegmentsIfItHasKeyframes) {
    const Verification result = verify(record(), walk_game(), {.jobs = 4, .segments = true});
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.ticks, 105U);
    EXPECT_EQ(result.segments, 11U);
    const Verification whole = verify(record({}), walk_game(), {.jobs = 4, .segments = true});
    EXPECT_TRUE(whole.ok());
    EXPECT_EQ(whole.segments, 1U);
}

TEST_F(Segments, AFaultOnAnyTickGetsTheVerdictOfOneJob) {
    for (const std::uint32_t hash_interval : {1U, 4U}) {
        const Replay replay = record({.ticks = 45, .keyframe_interval = 10, .hash_interval = hash_interval});
        for (Tick tick = 0; tick < 45; ++tick) {
            for (const HikeFault fault : {HikeFault::drift, HikeFault::failure}) {
                const Verification one = verify(replay, hike_game(fault, tick));
                EXPECT_FALSE(one.ok());
                EXPECT_EQ(verdict_text(verify(replay, hike_game(fault, tick), {.jobs = 3, .segments = true})),
                          verdict_text(one));
            }
        }
    }
}

TEST_F(Segments, StateThatALoadMissesRaisesNoFalseAlarm) {
    const Verification result =
        verify(record(), hike_game(HikeFault::expects_memory, 50), {.jobs = 4, .segments = true});
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.segments, 1U);
}

TEST_F(Segments, AFaultThatALoadWouldHideIsFoundInTheOverlap) {
    const Verification result =
        verify(record(), hike_game(HikeFault::remembers, 50), {.jobs = 4, .segments = true});
    EXPECT_EQ(result.first_difference.value_or(HashDifference()).tick, 51U);
}

TEST_F(Segments, AWrongKeyframeIsFound) {
    const auto simulation = walk_game().start(walk_setup());
    Recorder recorder(folder_ / "wrong", walk_header(), *simulation, {10});
    for (Tick tick = 0; tick < 40; ++tick) {
        recorder.step(*simulation, walk_input(tick));
        if (recorder.tick() != 25) continue;
        Snapshot wrong = simulation->snapshot();
        wrong.state.back() ^= 1;
        recorder.add_keyframe(wrong);
    }
    recorder.close();
    const HashDifference found = verify(Replay(folder_ / "wrong"), walk_game(), {.jobs = 2, .segments = true})
                                     .first_difference.value_or(HashDifference());
    EXPECT_EQ(found.tick, 25U);
    EXPECT_TRUE(found.keyframe);
}

TEST_F(Segments, ProgressComesOnTheCallingThreadAndCanCancel) {
    const auto cancel = [caller = std::this_thread::get_id()](std::uint64_t, std::uint64_t) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        throw std::logic_error("cancelled");
    };
    EXPECT_THROW(verify(record(), walk_game(), {.progress = cancel, .jobs = 2, .segments = true}),
                 std::logic_error);
}

}  // namespace
}  // namespace lockstep::test
