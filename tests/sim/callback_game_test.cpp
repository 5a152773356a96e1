#include <list>

#include <gmock/gmock.h>

#include <lockstep/sim/callback_game.hpp>

#include "support/errors.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

/// What would be a game's globals: a herd in which each animal follows another.
struct Herd {
    struct Animal {
        std::int32_t steps = 0;
        Animal* leader = nullptr;
        const std::int32_t* gait = nullptr;
    };

    static constexpr std::int32_t gaits[] = {1, 3};

    void walk(Walk& walk) {
        if (walk.loading()) animals.clear();
        if (has_weather) walk.field("weather", weather);
        walk.list("animals", 20);
        for (auto animal = animals.begin(); walk.item(animal != animals.end()); ++animal) {
            if (animal == animals.end()) animal = animals.emplace(animal);
            walk.object(&*animal);
            walk.pointer("leader", animal->leader);
            walk.index("gait", animal->gait, gaits, 2);
            // Items need not be alike.
            if (animal->gait != nullptr) walk.field("steps", animal->steps);
        }
        walk.list("marks", 2);
        for (std::size_t i = 0; walk.item(i < marks.size()); ++i) walk.field(nullptr, marks.at(i));
    }

    Callbacks callbacks() {
        return {.start =
                    [this](const Setup& setup) {
                        animals.assign(1, {});
                        marks = {setup.seed, 0};
                        weather = "fair";
                    },
                .step =
                    [this](const Step& step) {
                        animals.push_back({report_draw("herd", static_cast<std::int32_t>(step.tick)),
                                           &animals.front(), &gaits[step.tick % 2]});
                        animals.front().leader = &animals.back();
                        ++marks[1];
                    },
                .walk = [this](Walk& it) { walk(it); },
                .walk_loads = true};
    }

    std::list<Animal> animals;
    std::array<std::uint64_t, 2> marks{};
    std::string weather;
    bool has_weather = false;
};

std::unique_ptr<Simulation> herd_after(const Game& game, int steps, std::uint64_t seed = 0) {
    std::unique_ptr<Simulation> match = game.start({.seed = seed});
    while (steps-- > 0) match->step({});
    return match;
}

TEST(CallbackGame, OneWalkHashesDescribesAndLoads) {
    Herd herd;
    const auto match = herd_after(make_game({"herd"}, herd.callbacks()), 3);
    const Snapshot state = match->snapshot();
    const auto at = [&](const char* path) { return state.fields().find(path).value().integer(); };
    EXPECT_EQ(match->hash(), hash_bytes(state.state));
    EXPECT_EQ(std::tuple(at("state.animals[0].leader"), at("state.animals[0].gait"),
                         at("state.animals[2].gait"), at("state.marks[1]")),
              std::tuple(3, -1, 1, 3));

    match->step({});
    match->restore(state.state);
    EXPECT_EQ(herd.animals.front().leader, &herd.animals.back());
    EXPECT_EQ(match->snapshot(), state);
}

TEST(CallbackGame, AStateLoadsByNameIntoAnotherWalk) {
    Herd herd;
    const Game game = make_game({"herd"}, herd.callbacks());
    const Snapshot state = herd_after(game, 3)->snapshot();
    herd.has_weather = true;
    const auto match = herd_after(game, 1);
    match->load(state);
    EXPECT_EQ(std::tuple(match->tick(), herd.weather, herd.animals.back().steps, herd.marks[1]),
              std::tuple(3U, "fair", 2, 3U));
    EXPECT_EQ(herd.animals.back().leader, &herd.animals.front());
}

TEST(CallbackGame, EveryDamagedByteIsRefusedOrSafe) {
    Herd herd;
    const auto match = herd_after(make_game({"herd"}, herd.callbacks()), 3);
    const Snapshot state = match->snapshot();
    std::string refusals;
    for (std::size_t i = 0; i < state.state.size(); ++i) {
        Snapshot damaged = state;
        damaged.state[i] ^= 0x10;
        refusals += error_of([&] { match->load(damaged); });
        match->hash();
        match->restore(state.state);
    }
    EXPECT_THAT(refusals, testing::AllOf(HasSubstr("'leader' is stored as object 19"),
                                         HasSubstr("'gait' is stored as item 16 of 2")));
    while (match->tick() < 20) match->step({});
    EXPECT_THAT(error_of([&] { match->hash(); }), HasSubstr("'animals' has more than 20 items"));
}

TEST(CallbackGame, MatchesTakeTurnsInOneState) {
    Herd herd;
    Callbacks callbacks = herd.callbacks();
    const Game game = make_game({"herd"}, callbacks);
    const Hash alone = herd_after(game, 5, 1)->hash();
    const auto first = herd_after(game, 0, 1);
    const auto second = herd_after(game, 2, 2);
    for (int i = 0; i < 5; ++i) {
        first->step({});
        second->step({});
    }
    EXPECT_EQ(first->hash(), alone);
    EXPECT_EQ(second->tick(), 7U);

    callbacks.walk_loads = false;
    const Game unloadable = make_game({"herd"}, callbacks);
    const auto earlier = herd_after(unloadable, 1);
    herd_after(unloadable, 1);
    EXPECT_THAT(error_of([&] { earlier->hash(); }), HasSubstr("another match has taken the place"));
}

TEST(CallbackGame, ASaveStateIsLoadedButNeverCompared) {
    std::uint8_t count = 0;
    std::uint8_t noise = 0;
    const Game game =
        make_game({"saver"}, {.start = [&](const lockstep::Setup&) { count = 0; },
                              .step = [&](const Step&) { ++count; },
                              .checksum = [&] { return Hash{count / 10U}; },
                              .walk = [&](Walk& walk) { walk.field("count", count); },
                              .save_state = [&](Bytes& out) { out.insert(out.end(), {count, ++noise}); },
                              .load_state = [&](ByteView state) { count = state[0]; }});
    const auto match = herd_after(game, 12);
    const Snapshot state = match->snapshot();
    const Hash full = match->full_hash();
    EXPECT_NE(match->snapshot().state, state.state);
    EXPECT_EQ(state.fields().fields().size(), 2U);
    EXPECT_EQ(match->full_hash(), full);
    ++count;
    EXPECT_EQ(match->hash(), 1U);
    EXPECT_NE(match->full_hash(), full);
    match->step({});
    match->load(state);
    EXPECT_EQ(std::pair(match->tick(), int{count}), std::pair(12U, 12));
}

TEST(CallbackGame, ADrawOfItsOwnIsTracedWithItsLine) {
    Herd herd;
    std::vector<TracedDraw> draws;
    herd_after(make_game({"herd"}, herd.callbacks()), 4)->trace({}, {}, [&](const TracedSystem& system) {
        draws = system.draws;
    });
    ASSERT_EQ(draws.size(), 1U);
    EXPECT_EQ(std::pair(draws[0].stream, draws[0].result), std::pair(std::string("herd"), std::int64_t{4}));
    EXPECT_THAT(draws[0].place.file, HasSubstr("callback_game_test.cpp"));
}

}  // namespace
}  // namespace lockstep::test
