#include <fstream>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>

#include "cli/tool.hpp"
#include "support/errors.hpp"

namespace lockstep::test {
namespace {

class DesyncBundle : public Tool {
protected:
    /// Bob drifts on tick `bad`, and the host's journal is left open on tick `recorded`.
    static BundleSource drift(Tick bad, Tick recorded, std::uint32_t keyframe_interval = 0) {
        BundleSource source{.summary = {.tick = bad, .right = {"host"}, .wrong = {"Bob", 1}},
                            .header = make_header(tally_game().info, {.players = 2}),
                            .recording = "host-" + std::to_string(recorded) + ".replay"};
        const auto host = tally_game().start(source.header.setup);
        Recorder recorder(source.recording, source.header, *host, {keyframe_interval});
        while (host->tick() < recorded) recorder.step(*host, pushed(host->tick()));
        source.right = testimony(tally_game(), bad, 1);
        source.wrong = testimony(tally_game({.drift_at = bad}), bad, 4);
        source.last_input = pushed(bad - 1);
        return source;
    }

    static Bundle written(const BundleSource& source) {
        write_bundle("d.bundle", source);
        return open_bundle("d.bundle");
    }

    static std::string bundle_bytes() {
        std::ostringstream bytes;
        bytes << std::ifstream("d.bundle", std::ios::binary).rdbuf();
        return bytes.str();
    }

    static std::string refusal_of_bytes(const std::string& bytes) {
        // Some file systems wait for the disk when a file is overwritten.
        std::filesystem::remove("bad.bundle");
        std::ofstream("bad.bundle", std::ios::binary) << bytes;
        return error_of([] { open_bundle("bad.bundle"); });
    }

private:
    static TickInput pushed(Tick tick) {
        TickInput input(2, tally_game().info.controls);
        input.values(0)[0] = static_cast<std::int32_t>(tick % 2);
        return input;
    }

    static BundleTestimony testimony(const Game& game, Tick bad, std::size_t hashes) {
        const auto simulation = game.start({.players = 2});
        while (simulation->tick() < bad) simulation->step(pushed(simulation->tick()));
        BundleTestimony side{.state = simulation->snapshot()};
        for (; side.hashes.size() < hashes; simulation->step(pushed(simulation->tick())))
            side.hashes.push_back(simulation->hash());
        return side;
    }
};

TEST_F(DesyncBundle, BisectNamesTheFieldWithOrWithoutTheGameWhereverTheRecordingEnds) {
    struct Row {
        Tick recorded, first, last;
    };
    for (const Row& row : {Row{50, 0, 43}, {41, 0, 41}, {40, 0, 40}, {39, 0, 40}, {35, 40, 40}}) {
        const Bundle bundle = written(drift(40, row.recorded));
        EXPECT_EQ(bundle.wrong.first_tick(), row.first) << row.recorded;
        EXPECT_EQ(bundle.wrong.last_tick(), row.last) << row.recorded;
        for (const std::vector<Game>& games : {std::vector{tally_game()}, std::vector<Game>()}) {
            games_ = games;
            const Outcome outcome = call({"bisect", "d.bundle", "--json"});
            EXPECT_EQ(outcome.status, 1) << outcome.err;
            EXPECT_THAT(outcome.out, HasSubstr(R"({"tick":40,"cause":"simulation")"));
            EXPECT_THAT(outcome.out, HasSubstr(R"("path":"state.total","a":"20","b":"21")"));
        }
    }
}

TEST_F(DesyncBundle, NeedsNeitherARecordingNorStates) {
    BundleSource source = drift(40, 50);
    source.recording = "absent.replay";
    EXPECT_EQ(written(source).right.keyframe(40), source.right.state);
    source.right.state = source.wrong.state = std::nullopt;
    EXPECT_FALSE(from_wrong_state(written(source)));
    EXPECT_THAT(call({"bisect", "d.bundle"}).out, HasSubstr("First difference at tick 40"));
    source.wrong.hashes.clear();
    EXPECT_THROW(write_bundle("d.bundle", source), Error);
    EXPECT_EQ(open_bundle("d.bundle").summary, source.summary);
}

TEST_F(DesyncBundle, StartsAtAKeyframeAndPlaysEachSideAsItWas) {
    const Bundle bundle = written(drift(400, 410, 100));
    EXPECT_EQ(bundle.right.first_tick(), 200U);
    EXPECT_EQ(call({"verify", "d.bundle"}).status, 0);
    Player ghost(from_wrong_state(bundle).value(), tally_game());
    EXPECT_EQ(ghost.simulation().tick(), 400U);
    EXPECT_TRUE(ghost.seek(403));
    EXPECT_NE(ghost.simulation().hash(), bundle.right.hash(403));
}

TEST_F(DesyncBundle, InfoAndBisectSayWhoDiffers) {
    BundleSource source = drift(40, 39);
    write_bundle("d.bundle", source);
    EXPECT_THAT(output_of({"info", "d.bundle"}), HasSubstr("Bob (player 1)"));
    EXPECT_THAT(call({"bisect", "d.bundle"}).out, HasSubstr("B is Bob (player 1), who is wrong"));
    EXPECT_THAT(refusal_of({"bisect", "d.bundle", "d.bundle"}), HasSubstr("both sides"));
    source.summary.wrong.name = "";
    write_bundle("d.bundle", source);
    EXPECT_THAT(call({"bisect", "d.bundle"}).out, HasSubstr("B is player 1, who is wrong"));
    source.summary.undecided = true;
    source.summary.wrong.name = "\x1b[2J";
    write_bundle("d.bundle", source);
    EXPECT_THAT(output_of({"info", "d.bundle", "--json"}),
                HasSubstr(R"("desync":{"tick":40,"undecided":true)"));
    EXPECT_THAT(output_of({"info", "d.bundle"}), Not(HasSubstr("\x1b")));
    EXPECT_THAT(call({"bisect", "d.bundle"}).out,
                testing::AllOf(HasSubstr("either may be wrong"), Not(HasSubstr("\x1b"))));
}

TEST_F(DesyncBundle, IsRefusedWithAnyCutOrDamage) {
    write_bundle("d.bundle", drift(3, 5));
    const std::string sound = bundle_bytes();
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string damaged = sound;
        damaged[at] = static_cast<char>(damaged[at] ^ 1);
        ASSERT_THAT(refusal_of_bytes(damaged), HasSubstr("bad.bundle")) << at;
        ASSERT_THAT(refusal_of_bytes(sound.substr(0, at)), HasSubstr("bad.bundle")) << at;
    }
    EXPECT_THAT(refusal_of({"bisect", "bad.bundle"}), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of_bytes(sound + 'x'), HasSubstr("not the size"));
    EXPECT_THAT(refusal_of_bytes(std::string(sound).replace(8, 1, "\2")), HasSubstr("newer Lockstep"));
    EXPECT_THAT(error_of([] { const Replay replay("d.bundle"); }), HasSubstr("is a desync bundle"));
}

}  // namespace
}  // namespace lockstep::test
