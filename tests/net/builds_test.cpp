// Peers of other builds, and clients that come back.

#include <gmock/gmock.h>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "party.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

struct SundialPad {};

struct Sundial {
    explicit Sundial(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { ++hours; }
    std::int32_t hours = 0;
    LOCKSTEP_FIELDS(hours)
};

struct CloudySundial : Sundial {
    using Sundial::Sundial;
    std::int32_t clouds = 0;
    LOCKSTEP_FIELDS(hours, clouds)
};

template <class State = Sundial>
Game sundial_game(std::uint32_t revision = 2) {
    return make_game<State, SundialPad>(
        {.name = "sundial", .max_players = 4, .revisions = {{"shadows", {revision}}}});
}

Party sundial_party() {
    return {sundial_game(),
            {.server = {.header = make_header(sundial_game().info, {.players = 3}), .start_with = 1}}};
}

std::string refusal_of_build(const Game& game) {
    Party party = sundial_party();
    const Match& match = party.join(game, {}, {});
    EXPECT_TRUE(party.run_until([&] { return match.ending() || match.statistics().confirmed_tick; }));
    EXPECT_EQ(party.host.server().status().started, !match.ending());
    return match.ending().value_or(Ending{.text = "none"}).text;
}

TEST(NetBuilds, OtherFieldListsAndRevisionsAreRefusedAtTheHandshake) {
    EXPECT_EQ(refusal_of_build(sundial_game()), "none");
    EXPECT_THAT(refusal_of_build(sundial_game<CloudySundial>()), testing::HasSubstr("state.clouds is new"));
    EXPECT_THAT(refusal_of_build(sundial_game(3)), testing::HasSubstr("revision 2 of shadows, not 3"));
}

TEST(NetBuilds, AClientThatComesBackWithNoTicketKeepsItsEarlierReplay) {
    const lockstep::test::TempDir folder;
    const MatchOptions options{.record_to = folder / "mine.replay"};
    Party party = sundial_party();
    party.join(sundial_game(), {}, {});
    party.join(sundial_game(), options, {});
    EXPECT_THAT(lockstep::test::error_of([&] { const Match second(sundial_game(), options, party.now); }),
                testing::HasSubstr("another process"));
    ASSERT_TRUE(party.run_to(30));
    party.host.server().disconnect(party.now, party.players.back().id);
    party.players.pop_back();
    const std::string crashed = lockstep::test::read_file(options.record_to);

    ASSERT_TRUE(party.run_to(60));
    Match& again = party.join(sundial_game(), options, {});
    ASSERT_TRUE(party.run_to(120));
    ASSERT_TRUE(again.close());
    EXPECT_EQ(lockstep::test::read_file(folder / "mine.part.replay"), crashed);
    EXPECT_EQ(Replay(options.record_to).header().revisions.at("shadows").number, 2U);
}

}  // namespace
}  // namespace lockstep::net::test
