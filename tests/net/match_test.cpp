#include <gmock/gmock.h>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "match/history.hpp"
#include "net/party.hpp"
#include "support/orders_game.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

using namespace std::chrono_literals;

struct ChimePad {
    Axis<0, 100> push;
    LOCKSTEP_FIELDS(push)
};

/// Adds up the pushes, and chimes on every tick.
struct Chime {
    std::uint32_t ticks = 0;
    std::int32_t total = 0;
    std::vector<std::uint32_t> ballast = std::vector<std::uint32_t>(1000, 7);
    LOCKSTEP_FIELDS(ticks, total, ballast)

    explicit Chime(const Setup& /*setup*/) {}
    void step(const TickInput& input) {
        ++ticks;
        ballast[ticks % ballast.size()] = ticks;
        for (std::uint32_t player = 0; player < input.players(); ++player)
            total += input.get<ChimePad>(player).push;
    }
    void scene(Scene& out) const {
        out.add_hud(std::nullopt, "total", total);
        if (ticks != 0) out.add_event("chime", {}, {}, {{"number", ticks}});
    }
};

/// A build that gains a thousand on the way to tick 40.
struct FaultyChime : Chime {
    using Chime::Chime;
    void step(const TickInput& input) {
        Chime::step(input);
        if (ticks == 40) total += 1000;
    }
};

struct CrashingChime : Chime {
    using Chime::Chime;
    void step(const TickInput& input) {
        if (ticks == 40) throw Error("cracked");
        Chime::step(input);
    }
};

/// From tick 40 on, its scene is past what can be sent.
struct CrowdedChime : Chime {
    using Chime::Chime;
    void scene(Scene& out) const { out.avatars.resize(ticks < 40 ? 1 : 65); }
};

/// Its one field has another name on odd ticks, and the same size.
struct Moody {
    std::uint32_t ticks = 0;

    explicit Moody(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { ++ticks; }
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp(ticks % 2 == 0 ? "even" : "odd", ticks);
    }
};

template <class State = Chime>
Game chime_game() {
    return make_game<State, ChimePad>({.name = "chime"});
}

class Matches : public testing::Test {
protected:
    static constexpr PathFaults far{.delay = 100ms, .jitter = 20ms, .loss_percent = 5};

    Party& open(std::uint32_t players, bool relay = false) {
        HostOptions options{
            .server = {.header = make_header(game_.info, {.players = players}), .last_tick = 300},
            .relay = relay};
        options.own.mode = relay ? Mode::record_only : Mode::lockstep;
        options.own.record_to = folder_ / "host.replay";
        options.on_evidence = [&](const Evidence&, const std::filesystem::path& bundle,
                                  const std::string& error) {
            EXPECT_EQ(error, "");
            bundles_.push_back(bundle);
        };
        return party_.emplace(game_, options);
    }
    Match& join(const Game& game, MatchOptions options = {}) {
        if (!options.input) options.input = restless_hand(game.info.controls);
        return party_->join(game, std::move(options), far);
    }
    void run_out() { ASSERT_TRUE(party_->run_out()); }
    void expect_whole_replay(Match& match, const char* name) {
        ASSERT_TRUE(match.close());
        const Replay replay(folder_ / name);
        EXPECT_EQ(replay.ticks(), 300U);
        EXPECT_TRUE(verify(replay, game_).ok());
    }

    Game game_ = chime_game();
    lockstep::test::TempDir folder_;
    std::optional<Party> party_;
    std::vector<std::filesystem::path> bundles_;
};

TEST_F(Matches, PredictionShowsOwnInputAtOnceAndEachEventOnce) {
    open(2);
    std::vector<std::int64_t> chimes;
    int corrections = 0;
    Tick shown = 0;
    const Match& guesser =
        join(game_, {.mode = Mode::predict, .on_scene = [&](const Scene& scene, SceneKind kind) {
                         for (const SceneEvent& event : scene.events)
                             chimes.push_back(scene.data_of(event)[0].value.raw >> 16);
                         corrections += kind == SceneKind::corrected ? 1 : 0;
                         shown = scene.tick;
                     }});
    join(game_);
    party_->run_to(100);
    EXPECT_EQ(shown, guesser.client().input_tick());
    EXPECT_GE(shown, guesser.client().tick() + 3);
    run_out();
    EXPECT_GT(corrections, 20);
    EXPECT_LT(guesser.statistics().rollbacks, 150U) << "a right guess needs no rollback";
    ASSERT_EQ(chimes.size(), 300U);
    EXPECT_EQ(std::set(chimes.begin(), chimes.end()).size(), 300U);
    EXPECT_THAT(bundles_, testing::IsEmpty());
}

TEST_F(Matches, AThinClientSeesWhatASimulationShows) {
    open(2);
    std::map<Tick, std::int64_t> totals[2];
    const auto watch = [&](int who) {
        return [&totals, who](const Scene& scene, SceneKind) {
            totals[who][scene.tick] = scene.hud.at(0).value.raw;
        };
    };
    Match& thin = party_->join(
        std::nullopt, {.mode = Mode::thin, .record_to = folder_ / "thin", .on_scene = watch(0)}, far);
    join(game_, {.on_scene = watch(1)});
    run_out();
    EXPECT_GT(totals[0].size(), 290U);
    EXPECT_THAT(totals[0], testing::IsSubsetOf(totals[1]));
    expect_whole_replay(thin, "thin");
}

TEST_F(Matches, PredictionRunsAtMost64TicksAhead) {
    HostOptions options{.server = {.header = make_header(game_.info, {}), .speed = 20}};
    party_.emplace(game_, options);
    const Match& guesser = party_->join(game_, {.mode = Mode::predict}, {.delay = 200ms});
    ASSERT_TRUE(party_->run_to(600));
    EXPECT_GT(guesser.client().input_tick(), guesser.client().tick() + 64);
    EXPECT_EQ(guesser.simulation()->tick(), guesser.client().tick() + 64);
}

TEST_F(Matches, ASceneThatCannotBeSentDropsOnlyTheThinClients) {
    game_ = chime_game<CrowdedChime>();
    open(2);
    const Match& thin = join(game_, {.mode = Mode::thin});
    const Match& whole = join(game_);
    run_out();
    EXPECT_THAT(thin.ending().value_or(Ending{}).text, testing::HasSubstr("65 avatars"));
    EXPECT_EQ(whole.statistics().confirmed_tick, 300U);
}

TEST_F(Matches, ASpectatorThatReconnectsToAnotherMatchKeepsItsRecording) {
    open(1);
    join(game_);
    Match& watching = join(game_, {.role = Role::spectator, .record_to = folder_ / "watcher"});
    party_->run_to(50);
    Match watcher = std::move(watching);
    watcher.disconnect();
    watcher.update(party_->now);
    const auto last_tick = watcher.statistics().confirmed_tick;

    party_.emplace(game_, HostOptions{.server = {.header = make_header(game_.info, {.seed = 1})}});
    join(game_);
    party_->run_to(100);
    watcher.reconnect(party_->now);
    party_->host.server().connect(party_->now, 9);
    party_->players.push_back({9, std::move(watcher)});
    Match& back = party_->players.back().match;
    party_->run_to(130);
    EXPECT_THAT(back.ending().value_or(Ending{}).text, testing::HasSubstr("not the one"));
    ASSERT_TRUE(back.close());
    EXPECT_EQ(Replay(folder_ / "watcher").last_tick(), last_tick);
}

TEST_F(Matches, ADesyncGivesOneBundleAndThePeerPlaysOn) {
    for (const bool relay : {false, true}) {
        bundles_.clear();
        open(3, relay);
        join(game_);
        join(game_);
        Match& wrong = join(
            chime_game<FaultyChime>(),
            {.name = "wrong", .record_to = folder_ / "wrong", .recording = {.keyframe_interval_ticks = 2}});
        run_out();
        EXPECT_EQ(wrong.statistics().restores, 1U);
        EXPECT_EQ(wrong.simulation()->hash(), party_->host.own().statistics().confirmed_hash);
        expect_whole_replay(wrong, "wrong");
        expect_whole_replay(party_->host.own(), "host.replay");

        ASSERT_EQ(bundles_.size(), 1U);
        const Bundle bundle = open_bundle(bundles_[0]);
        EXPECT_EQ(bundle.summary.tick, 40U);
        EXPECT_EQ(bundle.summary.wrong.name, "wrong");
        const auto total_in = [](const Replay& side) {
            const Snapshot state = side.keyframe(40);
            return state.fields().find("state.total")->integer();
        };
        EXPECT_EQ(total_in(bundle.wrong), total_in(bundle.right) + 1000);
    }
}

TEST_F(Matches, ATieGivesABundleWithThePastAndReplacesNoEarlierOne) {
    const std::filesystem::path earlier = folder_ / "host.desync-40-1.bundle";
    lockstep::test::write_file(earlier, "earlier");
    open(2, true);
    join(game_);
    join(chime_game<FaultyChime>());
    run_out();
    EXPECT_EQ(lockstep::test::read_file(earlier), "earlier");
    EXPECT_EQ(bundles_.at(0).filename(), "host.desync-40-1-2.bundle");
    const Bundle bundle = open_bundle(bundles_.at(0));
    EXPECT_TRUE(bundle.summary.undecided);
    EXPECT_EQ(bundle.wrong.first_tick(), 0U);
    EXPECT_EQ(bundle.wrong.last_tick(), 40U);
}

TEST_F(Matches, AReconnectedClientGoesOnWithTheSameRecording) {
    open(2);
    Match& lost = join(game_, {.record_to = folder_ / "lost"});
    join(game_);
    party_->run_to(50);
    party_->network.set_faults(1, {.loss_percent = 100});
    party_->run_to(100);
    ASSERT_TRUE(lost.can_reconnect());
    party_->reconnect(party_->players.front(), {});
    run_out();
    expect_whole_replay(lost, "lost");
}

TEST_F(Matches, AGameThatThrowsLeavesAReplayThatRepeatsIt) {
    open(1, true);
    Match& broken = join(chime_game<CrashingChime>(), {.record_to = folder_ / "broken"});
    EXPECT_THROW(party_->run_to(100), Error);
    ASSERT_TRUE(broken.close());
    const Verification again = verify(Replay(folder_ / "broken"), chime_game<CrashingChime>());
    ASSERT_TRUE(again.failure);
    EXPECT_EQ(again.failure->tick, 40U);
}

TEST(History, KeepsTheSchemaOfEachTick) {
    const auto simulation = chime_game<Moody>().start({});
    detail::History history(60'000);
    const Snapshot even = simulation->snapshot();
    history.add(*simulation);
    simulation->step(TickInput(1, controls_of<ChimePad>()));
    history.add(*simulation);
    EXPECT_TRUE(history.at(0) == even);
    EXPECT_TRUE(history.at(1) == simulation->snapshot());
    EXPECT_FALSE(simulation->schema() == even.schema);
}

TEST(History, KeepsDifferencesWithinItsBudgetAndNeverAnUnconfirmedTick) {
    constexpr std::size_t budget = 60'000;
    const auto simulation = chime_game().start({});
    const TickInput input(1, controls_of<ChimePad>());
    detail::History history(budget);
    std::vector<Snapshot> states;
    while (!history.full(0)) {
        history.add(*simulation);
        history.trim(0, 0);
        states.push_back(simulation->snapshot());
        simulation->step(input);
    }
    EXPECT_GT(states.size(), 300U) << "whole states would fill it in 15 ticks";
    EXPECT_TRUE(history.at(0) == states[0]);
    EXPECT_TRUE(history.at(200) == states[200]);
    history.trim(0, 200);
    EXPECT_LE(history.bytes(), budget);
    EXPECT_FALSE(history.full(200));
    EXPECT_FALSE(history.at(0));
    EXPECT_TRUE(history.at(100) == states[100]);
}

TEST(NetMatch, AGameWithNoControlsGetsEachCommandOnce) {
    const Game game = lockstep::test::orders_game();
    Party party(game, {.server = {.header = make_header(game.info, {})}});
    MatchOptions options;
    options.input = [](const InputRequest& request, TickInput& input) {
        if (request.tick >= 20 && request.tick < 25) input.add_command(0, Bytes{7});
    };
    Bytes state;
    options.on_tick = [&](const Simulation& simulation) {
        if (simulation.tick() == 40) simulation.save(state);
    };
    party.join(game, options, {});
    ASSERT_TRUE(party.run_to(50));
    EXPECT_EQ(state, to_bytes(std::array<std::uint32_t, 2>{40, 5}));
}

}  // namespace
}  // namespace lockstep::net::test
