#include <gmock/gmock.h>

#include <lockstep/sim/struct_game.hpp>
#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/controller.hpp>

#include "support/errors.hpp"

namespace lockstep::test {
namespace {

struct CardChoice {
    std::uint8_t card = 0;

    void validate(const World& /*world*/) const {
        if (card >= 5) throw Error("there is no card " + std::to_string(card));
    }
    LOCKSTEP_FIELDS(card)
};

struct SeatChoice {
    explicit SeatChoice(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) {}
    void validate(const Setup& setup) const {
        if (seat >= setup.players) throw Error("there is no such seat");
    }

    std::uint32_t seat = 0;
    LOCKSTEP_FIELDS(seat)
};

struct CardSuit {
    std::uint8_t suit = 0;

    void validate() const {
        if (suit >= 4) throw Error("there is no such suit");
    }
    LOCKSTEP_FIELDS(suit)
};

struct CardPiles {
    CardPiles() = default;
    explicit CardPiles(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) {}

    std::map<std::int32_t, std::vector<std::optional<std::variant<bool, CardSuit>>>> piles;
    LOCKSTEP_FIELDS(piles)
};

Rules card_rules() {
    Rules rules;
    rules.element<CardChoice>("Hand");
    rules.element<Controller>("Controller");
    rules.global<CardChoice>("trump");
    rules.global<CardPiles>("table");
    rules.event<CardChoice>("Deal");
    rules.start([](World& world) { world.spawn(CardChoice{4}); });
    return rules;
}

/// What a fresh world says to the state that `craft` makes.
std::string verdict_on(const std::function<void(World&)>& craft, Rules rules_of_reader = card_rules()) {
    World writer(card_rules(), {});
    craft(writer);
    writer.settle();
    World reader(std::move(rules_of_reader), {});
    const Hash before = reader.hash();
    std::string verdict = error_of([&] { reader.load(writer.snapshot()); });
    EXPECT_EQ(reader.hash(), verdict == "no error" ? writer.hash() : before);
    return verdict;
}

TEST(Validation, AsksElementsGlobalsAndTimersAndKeepsTheStateIfOneRefuses) {
    EXPECT_EQ(verdict_on([](World& world) { world.spawn(CardChoice{3}); }), "no error");
    EXPECT_EQ(verdict_on([](World& world) { world.spawn(CardChoice{5}); }),
              "Hand of #1 is not valid on tick 0: there is no card 5");
    EXPECT_EQ(verdict_on([](World& world) { world.global<CardChoice>().card = 6; }),
              "trump is not valid on tick 0: there is no card 6");
    EXPECT_EQ(verdict_on([](World& world) { world.send_after(9, {}, CardChoice{7}); }),
              "Deal is not valid on tick 0: there is no card 7");
}

TEST(Validation, ReachesRecordsInsideContainers) {
    EXPECT_THAT(verdict_on([](World& world) { world.global<CardPiles>().piles[1] = {CardSuit{4}}; }),
                testing::HasSubstr("table is not valid on tick 0: there is no such suit"));

    StructSimulation<CardPiles> game({});
    game.state().piles[1] = {std::nullopt, true, CardSuit{3}};
    EXPECT_EQ(error_of([&] { game.load(game.snapshot()); }), "no error");
    game.state().piles[2] = {CardSuit{4}};
    EXPECT_EQ(error_of([&] { game.load(game.snapshot()); }), "there is no such suit");
}

TEST(Validation, FollowsALoadByName) {
    Rules later = card_rules();
    later.stream("new");
    EXPECT_THAT(verdict_on([](World& world) { world.spawn(CardChoice{5}); }, later),
                testing::HasSubstr("card 5"));
}

TEST(Validation, APlayersControllerNamesASlotOfTheMatch) {
    EXPECT_EQ(verdict_on([](World& world) { world.spawn(Controller{Driver::ai, 1}); }), "no error");
    EXPECT_THAT(verdict_on([](World& world) { world.spawn(Controller{Driver::player, 1}); }),
                testing::HasSubstr("player 1 is not among the 1"));
}

TEST(Validation, SeesTheStartingState) {
    Rules rules = card_rules();
    rules.start([](World& world) { world.spawn(CardChoice{9}); });
    EXPECT_THAT(error_of([&] { const World world(rules, {}); }), testing::HasSubstr("card 9"));
}

TEST(Validation, APlainStructIsAskedWithItsSetup) {
    StructSimulation<SeatChoice> three({.players = 3});
    three.state().seat = 2;
    EXPECT_EQ(error_of([&] { StructSimulation<SeatChoice>({.players = 3}).load(three.snapshot()); }),
              "no error");
    EXPECT_EQ(error_of([&] { StructSimulation<SeatChoice>({.players = 2}).load(three.snapshot()); }),
              "there is no such seat");
}

TEST(Validation, ALoadMendsAWorldWhoseStepThrewWithChangesPending) {
    Rules rules = card_rules();
    rules.system("fail", [](World& world) {
        world.spawn(CardChoice{});
        throw Error("planted");
    });
    World world(rules, {});
    const Snapshot start = world.snapshot();
    EXPECT_EQ(error_of([&] { world.step({}); }), "planted");
    world.load(start);
    EXPECT_EQ(world.snapshot(), start);
}

}  // namespace
}  // namespace lockstep::test
