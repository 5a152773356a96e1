#include <fstream>

#include <nlohmann/json.hpp>

#include <lockstep/replay/profile.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

Nanoseconds simulated_now = 0;

/// `move` is always the costliest, except that `path` stalls in the step that leads to tick 21.
struct StallingWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        EXPECT_FALSE(detail::Witness::current() != nullptr && detail::Witness::current()->watches_draws());
        begin_system("path");
        simulated_now += 1000;
        begin_system("move");
        simulated_now += 60'000'000;
        Walk::step(input);
        begin_system("path");
        simulated_now += input.get<WalkPad>(0).pace == 100 ? 20'000'000U : 500U;
    }
};

struct UnmarkedWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        simulated_now += 7;
        Walk::step(input);
        if (input.get<WalkPad>(0).pace == 100) ++trail;
    }
};

struct OddlyNamedWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        begin_system("\"a\\\n\xff");
        simulated_now += 1005;
        if (input.get<WalkPad>(0).pace == 100) throw std::out_of_range("too fast");
        Walk::step(input);
    }
};

struct EndlesslyNamedWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        for (std::uint64_t i = 0; i < 50; ++i) begin_system(std::to_string(trail + i));
        Walk::step(input);
    }
};

class Profiling : public testing::Test {
protected:
    Profiling() { record_walk(folder_ / "walk.replay"); }

    template <class State>
    Profile profile_of(ProfileOptions options = {}) {
        options.clock = [] { return simulated_now; };
        return profile(Replay(folder_ / "walk.replay"), walk_game<State>(), options);
    }

    TempDir folder_;
};

TEST_F(Profiling, APlantedStallIsBlamedOnItsSystem) {
    const Profile found = profile_of<StallingWalk>({.top = 2});
    ASSERT_EQ(found.systems.size(), 4U);
    EXPECT_EQ(found.systems[0].name, "move");
    EXPECT_EQ(found.systems[1].name, "path");
    EXPECT_EQ(found.systems[1].total, 39U * 1500 + 20'001'000);
    EXPECT_EQ(found.systems[1].worst, 20'001'000U);
    EXPECT_EQ(found.systems[1].worst_tick, 21U);
    EXPECT_EQ(found.total, found.systems[0].total + found.systems[1].total);
    EXPECT_EQ(found.p90, 60'001'500U);
    EXPECT_EQ(found.p99, 80'001'000U);
    EXPECT_EQ(found.over_budget, 1U);
    ASSERT_EQ(found.slowest.size(), 2U);
    EXPECT_EQ(found.slowest[0].tick, 21U);
    EXPECT_EQ(found.slowest[0].system, "path");
    EXPECT_EQ(found.slowest[1].system, "move");
    EXPECT_FALSE(found.first_difference);
}

TEST_F(Profiling, OnlyTheRangeIsTimed) {
    const Profile found = profile_of<StallingWalk>({.from = 21, .to = 31, .top = 0});
    EXPECT_EQ(found.total, 600'015'000U);
    EXPECT_TRUE(found.slowest.empty());
    EXPECT_THAT(error_of([&] { profile_of<Walk>({.from = 5, .to = 5}); }), HasSubstr("from N - 1 to N"));
}

TEST_F(Profiling, AGameWithoutSystemsIsOneStepAndItsDifferenceIsNoticed) {
    const Profile found = profile_of<UnmarkedWalk>();
    ASSERT_EQ(found.systems.size(), 2U);
    EXPECT_EQ(found.systems[0].name, "step");
    EXPECT_EQ(found.systems[0].total, 280U);
    EXPECT_EQ(found.systems[1].name, Profile::hashing);
    EXPECT_EQ(found.first_difference, 21U);
}

TEST_F(Profiling, NamesAreLimited) {
    EXPECT_EQ(profile_of<EndlesslyNamedWalk>().systems.size(), Profile::most_systems + 1);
}

TEST_F(Profiling, TheTraceKeepsNamesAsTextAndOutlivesAFailedRun) {
    const std::filesystem::path path = folder_ / "trace.json";
    profile_of<OddlyNamedWalk>({.to = 2, .trace = path});
    EXPECT_THAT(error_of([&] { profile_of<OddlyNamedWalk>({.trace = path}); }),
                HasSubstr("tick 20: too fast"));
    const nlohmann::json events = nlohmann::json::parse(std::ifstream(path)).at("traceEvents");
    ASSERT_EQ(events.size(), 9U);
    EXPECT_EQ(events[5]["args"]["tick"].get<int>(), 2);
    EXPECT_EQ(events[7]["name"].get<std::string>(), "\"a\\\n\xef\xbf\xbd");
    EXPECT_DOUBLE_EQ(events[7]["ts"].get<double>(), 1.005);
    EXPECT_DOUBLE_EQ(events[7]["dur"].get<double>(), 1.005);
}

}  // namespace
}  // namespace lockstep::test
