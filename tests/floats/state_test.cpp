#include <floats/game.hpp>
#include <gmock/gmock.h>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/state/diff.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/callback_game.hpp>
#include <lockstep/sim/content.hpp>
#ifdef LOCKSTEP_WITH_SCRIPTS
#include <lockstep/script/script.hpp>
#endif

#include <thread>

#include "gauge.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace lockstep::test {
namespace {

using testing::HasSubstr;

/// As a driver might leave a thread.
struct DriverMode {
    DriverMode() {
        std::fesetround(FE_TOWARDZERO);
#ifdef __SSE2__
        _mm_setcsr(_mm_getcsr() | 0x8040U);
#endif
    }
    DriverMode(const DriverMode&) = delete;
    DriverMode& operator=(const DriverMode&) = delete;
    ~DriverMode() { DefaultFloatMode::set(); }
};

/// Another number in each mode.
std::pair<float, std::uint32_t> mode_sample() {
    const volatile float one = 1;
    const volatile float least = std::numeric_limits<float>::denorm_min();
    const volatile float third = one / 3;
    const volatile float twice = least * 2;
    return {float{third}, std::bit_cast<std::uint32_t>(float{twice})};
}

struct ModeProbe {
    explicit ModeProbe(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { in_step = mode_sample(); }

    std::pair<float, std::uint32_t> at_start = mode_sample();
    std::pair<float, std::uint32_t> in_step;
    LOCKSTEP_FIELDS(at_start, in_step)
};

TEST(FloatMode, AStepRunsInTheDefaultOneAndTheHostGetsItsOwnBack) {
    const auto plain = mode_sample();
    const DriverMode driver;
    const auto hosts = mode_sample();
    ASSERT_NE(hosts, plain);

    StructSimulation<ModeProbe> match({});
    match.step({});
    EXPECT_EQ(match.state().at_start, plain);
    EXPECT_EQ(match.state().in_step, plain);
    EXPECT_EQ(mode_sample(), hosts);

    const auto check = [&](const auto& /*argument*/) { EXPECT_EQ(mode_sample(), plain); };
    const auto fail = [&](const Step& step) {
        check(step);
        throw Error("no");
    };
    const Game game =
        make_game({.name = "callbacks"}, {.start = check, .step = fail, .checksum = [] { return Hash{0}; }});
    EXPECT_EQ(error_of([&] { game.start({})->step({}); }), "no");
    EXPECT_EQ(mode_sample(), hosts);
}

TEST(FloatMode, AStepThatChangesItDoesNotChangeTheHosts) {
    const auto plain = mode_sample();
    {
        const DefaultFloatMode mode;
        std::fesetround(FE_TOWARDZERO);
    }
    EXPECT_EQ(mode_sample(), plain);
}

struct DriversThread final : Executor {
    void run(std::uint32_t count, ChunkTask task) override {
        std::thread([&] {
            const DriverMode driver;
            for (std::uint32_t chunk = 0; chunk < count; ++chunk) task(chunk);
            loops += std::fegetround() == FE_TOWARDZERO ? 1 : 0;
        }).join();
    }

    int loops = 0;
};

Hash kites_after(int ticks, Simulation& match) {
    const TickInput input(1, floats::game().info.controls);
    for (int tick = 0; tick < ticks; ++tick) match.step(input);
    return match.hash();
}

TEST(FloatMode, AWorldPlaysAlikeUnderADriverOnWorkerThreadsToo) {
    const lockstep::Setup setup{.overrides = {{"kites", "5000"}}};
    const Hash plain = kites_after(3, *floats::game().start(setup));
    const DriverMode driver;
    DriversThread executor;
    const auto match = floats::game().start(setup);
    match->set_executor(&executor);
    EXPECT_EQ(kites_after(3, *match), plain);
    EXPECT_GT(executor.loops, 0);
}

TEST(FloatsSample, OneWrongBitMovesEveryKiteWithinTenSeconds) {
    const auto a = floats::game().start({});
    const auto b = floats::game().start({.overrides = {{"pull", "0.10000001"}}});
    kites_after(150, *a);
    kites_after(150, *b);
    const Snapshot of_a = a->snapshot();
    const Snapshot of_b = b->snapshot();
    const StateDiff found = diff(of_a.fields(), of_b.fields(), {.limit = 1000});
    EXPECT_EQ(std::ranges::count_if(
                  found.differences,
                  [](const Difference& it) { return it.path.ends_with(".heading") && it.ulps > 100U; }),
              48);
}

/// As the vectors of math libraries are, it is no aggregate.
struct Float2 {
    Float2() {}  // NOLINT(modernize-use-equals-default)
    float x = 0;
    float y = 0;
    LOCKSTEP_FIELDS(x, y)
};

struct Mote {
    Float2 place;
    double mass = 1;
    LOCKSTEP_FIELDS(place, mass)
};

std::unique_ptr<World> motes(
    const std::string& fields, const std::string& script = {},
    const Rules::Function& system = [](World&) {}) {
    Rules rules;
    add_content(rules);
    rules.element<Mote>("Mote");
    rules.bounds("Mote.place.y", -1, 0.7_fx);
    rules.system("rules", system);
    Setup setup{.content = {{"a.toml", "[resource.mote]\nMote = {" + fields +
                                           "}\n[level.a]\nplace = [{ resource = 'mote', name = 'm' }]\n"}}};
    if (!script.empty()) {
#ifdef LOCKSTEP_WITH_SCRIPTS
        add_scripts(rules);
#endif
        setup.content["a.toml"] += "script = 'a.lua'";
        setup.content["a.lua"] = script;
    }
    return std::make_unique<World>(rules, setup);
}

Mote& mote_of(World& world) { return *world.get<Mote>(find_tagged(world, "m")); }

TEST(FloatContent, IsTheNearestToItsDecimalInAnyMode) {
    const DriverMode driver;
    // Just above a tie between two floats. By way of a double it would round down.
    EXPECT_EQ(mote_of(*motes("place.x = 1.00000005960464477539062500000001")).place.x, 0x1.000002p0F);
    EXPECT_EQ(mote_of(*motes("mass = 1_0.1e-2")).mass, 0.101);
    EXPECT_EQ(mote_of(*motes("mass = 9007199254740993")).mass, 0x1p53);
    EXPECT_EQ(mote_of(*motes("mass = -inf")).mass, -std::numeric_limits<double>::infinity());
    EXPECT_EQ(std::bit_cast<std::uint32_t>(mote_of(*motes("place.x = 1.4e-45")).place.x), 1U);
    EXPECT_TRUE(std::signbit(mote_of(*motes("mass = -0.0")).mass));
    EXPECT_EQ(mote_of(*motes("place = [2, 0.7]")).place.y, 0.7F);
}

TEST(FloatContent, RefusesWhatDoesNotFitWithItsPlace) {
    for (const std::string number : {"1e39", "1e-60", "nan"})
        EXPECT_THAT(error_of([&] { motes("place.x = " + number); }),
                    testing::AllOf(HasSubstr("a.toml:2:19"), HasSubstr("that a float can hold")));
    EXPECT_THAT(error_of([] { motes("place.y = 0.71"); }), HasSubstr("from -1 to 0.7"));
    EXPECT_THAT(error_of([] { motes("mass = 1e-310"); }), HasSubstr("a.toml:2:"));
    EXPECT_THAT(error_of([] { motes("mass = '1'"); }), HasSubstr("write a number"));
}

#ifdef LOCKSTEP_WITH_SCRIPTS
TEST(FloatContent, AScriptSeesAFloatAsAFixedNumber) {
    const auto world =
        motes("mass = 2.5",
              "function start() local m = find('m'); set(m, 'Mote.place.x', get(m, 'Mote.mass') * 3) end");
    world->step({});
    EXPECT_EQ(mote_of(*world).place.x, 7.5F);
}
#endif

constexpr std::uint32_t x86_nan = 0xffc00000;
constexpr std::uint32_t odd_nan = 0x7fc12345;

struct Readings {
    float one = 0;
    std::vector<float> many = std::vector<float>(40);
    std::map<int, std::optional<double>> deep;
    LOCKSTEP_FIELDS(one, many, deep)
};

Snapshot readings_with(std::uint32_t bits) {
    Readings readings{std::bit_cast<float>(bits)};
    readings.many[20] = readings.one;
    readings.deep[1] = readings.one;
    Snapshot state{0, schema_of(readings), to_bytes(readings)};
    EXPECT_EQ(state.field_hash(), hash_of(readings));
    return state;
}

TEST(Nans, HashAndCompareAlikeButAreSavedAsTheyAre) {
    const Snapshot a = readings_with(x86_nan);
    const Snapshot b = readings_with(odd_nan);
    EXPECT_NE(a.state, b.state);
    EXPECT_TRUE(same_fields(a, b));
    EXPECT_TRUE(diff(a.fields(), b.fields()).same());
    EXPECT_FALSE(same_fields(a, readings_with(0x7f800000))) << "infinity is a number";
    EXPECT_FALSE(same_fields(readings_with(0), readings_with(0x80000000)));
}

TEST(Nans, HashAlikeInElementsAndWalks) {
    std::array<float, 2> held{};
    const Game walked = make_game({.name = "walked"}, {.start = [](const lockstep::Setup&) {},
                                                       .step = [](const Step&) {},
                                                       .walk =
                                                           [&](Walk& walk) {
                                                               walk.field("first", held[0]);
                                                               walk.array("all", held.data(), held.size());
                                                           }});
    const auto with = [&](std::uint32_t bits) {
        const auto world = motes("");
        mote_of(*world).place.x = held[0] = std::bit_cast<float>(bits);
        const auto match = walked.start({});
        EXPECT_EQ(world->hash(), world->snapshot().field_hash());
        EXPECT_EQ(match->hash(), match->snapshot().field_hash());
        return std::pair(world->snapshot(), match->hash());
    };
    const auto [world_a, walk_a] = with(x86_nan);
    const auto [world_b, walk_b] = with(odd_nan);
    EXPECT_EQ(world_a.field_hash(), world_b.field_hash());
    EXPECT_TRUE(diff(world_a.fields(), world_b.fields()).same());
    EXPECT_EQ(walk_a, walk_b);
}

#ifdef LOCKSTEP_CHECKED
TEST(Nans, ACheckedBuildNamesTheFirstOnesField) {
    const auto world = motes("", {}, [](World& it) { mote_of(it).mass = std::sqrt(-mote_of(it).mass); });
    EXPECT_DEATH(world->step({}), "entities.0..Mote.mass is NaN after system `rules` of tick 1");
    const auto gauge = gauge_game().start({});
    for (int tick = 0; tick < 4; ++tick) gauge->step({});
    EXPECT_DEATH(gauge->step({}), "state.ratio is NaN at tick 5");
}
#else
// It was recorded by a release that hashed the bits of a NaN.
TEST(Nans, AReplayThatHashedTheirBitsStillVerifiesAndSeeks) {
    const Replay old(LOCKSTEP_TESTS_DIR "/floats/nan-bits.replay");
    EXPECT_TRUE(old.header().hashes_nan_bits);
    const Verification result = verify(old, gauge_game());
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.ticks, 30U);
    Player player(old, gauge_game());
    EXPECT_TRUE(player.seek(25));
    EXPECT_FALSE(player.rejected_keyframe());
    EXPECT_NE(player.simulation().hash(), old.hash(25));

    const TempDir folder;
    const auto match = gauge_game().start({});
    Recorder(folder / "new", make_header(gauge_game().info, {}), *match).close();
    EXPECT_FALSE(Replay(folder / "new").header().hashes_nan_bits);
}
#endif

TEST(FloatDifferences, AreCountedInUlps) {
    const auto ulps = [](auto a, auto b) {
        const Snapshot of_a{0, schema_of(a), to_bytes(a)};
        const Snapshot of_b{0, schema_of(b), to_bytes(b)};
        return diff(of_a.fields(), of_b.fields()).differences.at(0).ulps;
    };
    EXPECT_EQ(ulps(1.0F, 0x1.fffffep-1F), 1U);
    EXPECT_EQ(ulps(1.0, 2.0), std::uint64_t{1} << 52);
    EXPECT_EQ(ulps(0x1p-149F, -0x1p-148F), 3U);
    EXPECT_EQ(ulps(0.0, -0.0), 0U);
    EXPECT_EQ(ulps(1.0F, std::bit_cast<float>(x86_nan)), std::nullopt);
    EXPECT_EQ(ulps(1, 2), std::nullopt);
}

}  // namespace
}  // namespace lockstep::test
