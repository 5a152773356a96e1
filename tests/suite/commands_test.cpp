#include <sstream>

#include <gmock/gmock.h>

#include <lockstep/replay/bisect.hpp>
#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/replay/csv/writer.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/replay/suite/run.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::typed {
namespace {

using detail::command_text;
using test::error_of;
using testing::HasSubstr;

enum class Pace : std::uint8_t { walk, run };
LOCKSTEP_ENUM(Pace, walk, run)

struct Leg {
    std::int16_t length = 0;
    Pace pace = Pace::run;
    LOCKSTEP_FIELDS(length, pace)
};

struct Everything {
    std::vector<Entity> units;
    Vec2 goal;
    std::vector<Leg> legs;
    std::optional<Angle> facing;
    Name kind;
    std::string note;
    float weight = 1;
    std::variant<bool, std::uint8_t> either;
    LOCKSTEP_FIELDS(units, goal, legs, facing, kind, note, weight, either)
};

const CommandTypes everything = commands_of<Everything>({"all"}, {"worker"});

Bytes bytes_from(const std::string& text, const CommandTypes& types = everything) {
    return detail::encode_command(detail::parse_commands(text).at(0), types);
}

struct Boxed {
    std::unique_ptr<Leg> leg;
    LOCKSTEP_FIELDS(leg)
};

TEST(TypedCommands, MayOwnAField) {
    const Bytes bytes = bytes_from("boxed{leg=[{length=3}]}", commands_of<Boxed>({"boxed"}));
    const auto boxed = from_bytes<Boxed>(bytes);
    ASSERT_NE(boxed.leg, nullptr);
    EXPECT_EQ(boxed.leg->length, 3);
    EXPECT_EQ(boxed.leg->pace, Pace::run);
}

TEST(TypedCommands, ReadAsTheyAreWritten) {
    const std::string text =
        R"(all{units=[#3 #4/2 none] goal={x=1.5 y=-2} legs=[{length=-7 pace=walk}] facing=[90] kind=worker )"
        R"(note="a\"b, \x0a" weight=0x7fc00001 either={_1=9}})";
    const Bytes bytes = bytes_from(text);
    EXPECT_EQ(command_text(bytes, everything), text);
    EXPECT_EQ(from_bytes<Everything>(bytes).note, "a\"b, \n");
    EXPECT_EQ(command_text(Bytes{1, 0xab}, everything), "0x01ab");

    TickInput input(1, {});
    input.add_command(0, bytes);
    input.add_command(0, Bytes{7});
    auto csv = std::make_unique<std::stringstream>();
    InputCsvWriter(*csv, {}, {.commands = true, .command_types = everything}).write(input);
    EXPECT_EQ(InputCsvReader(std::move(csv), "x.csv", {}, everything).next(), input);
}

TEST(TypedCommands, ReadAsAWordProcessorLeavesThem) {
    auto csv = std::make_unique<std::istringstream>(
        "tick,player,commands\n0,0,all{goal={x=\u22121\u00a0y=2} note=\"\u2212A\"}");
    InputCsvReader reader(std::move(csv), "x.csv", {}, everything);
    EXPECT_THAT(reader.next().command(0).bytes,
                testing::ElementsAreArray(to_bytes(Everything{.goal = {-1, 2}, .note = "\u2212A"})));
}

TEST(TypedCommands, AFieldThatIsLeftOutHasItsDefaultEvenInAList) {
    EXPECT_EQ(bytes_from("all{legs=[{length=2}]}"), to_bytes(Everything{.legs = {{2, Pace::run}}}));
}

TEST(TypedCommands, AMistakeNamesItsField) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"al{}", "did you mean 'all'"},
             {"all{gaol={}}", "did you mean 'goal'"},
             {"all{legs=[{length=40000}]}", "all.legs[0].length cannot be '40000'"},
             {"all{kind=workr}", "did you mean 'worker'"},
             {"all{weight=1 weight=2}", "twice"},
             {"all{units=[@scout]}", "needs a simulation"},
             {"all{goal={x=1}", "expected '}'"},
             {"all{units=" + std::string(5000, '['), "less nesting"},
             {"all{note=" + std::string(5000, 'x') + "}", "limit of 4096 bytes"}})
        EXPECT_THAT(error_of([&command = text] { bytes_from(command); }), HasSubstr(cause));
}

struct Push {
    std::int32_t metres = 0;
    LOCKSTEP_FIELDS(metres)
};
struct Wait {
    bool idly = false;
    LOCKSTEP_FIELDS(idly)
};
struct LongerPush {
    std::int32_t times = 1;
    std::int64_t metres = 0;
    LOCKSTEP_FIELDS(times, metres)
};
struct RenamedPush {
    std::int32_t distance = 0;
    LOCKSTEP_FIELDS(distance)
};

std::int64_t pushed_by(const Wait& /*order*/) { return 0; }
std::int64_t pushed_by(const Push& order) { return order.metres; }
std::int64_t pushed_by(const LongerPush& order) { return order.times * order.metres; }
std::int64_t pushed_by(const RenamedPush& order) { return order.distance; }

template <class Order>
struct Sled {
    std::int64_t place = 0;
    LOCKSTEP_FIELDS(place)

    explicit Sled(const Setup& /*setup*/) {}
    void step(const TickInput& input) {
        for (std::uint32_t i = 0; i < input.command_count(); ++i) {
            const auto order = try_from_bytes<Order>(input.command(i).bytes);
            const std::int64_t metres =
                order ? std::visit([](auto& one) { return pushed_by(one); }, *order) : 0;
            if (metres >= 1000) throw Error("the rope breaks");
            place += metres;
        }
    }
};

struct NoControls {};

template <class... Kinds>
Game sled(const std::vector<std::string>& names) {
    using Order = std::variant<Kinds...>;
    return make_game<Sled<Order>, NoControls>({.name = "sled", .commands = commands_of<Order>(names)});
}

struct StoredOrders : testing::Test {
    void record(const Game& game, const std::filesystem::path& file,
                const std::string& command = "push{metres=5}") const {
        Playthrough play{.inputs = std::vector(4, TickInput(1, {}))};
        play.inputs[2].add_command(0, bytes_from(command, first.info.commands));
        play.inputs[3].add_command(0, Bytes{1, 2, 3});
        record_playthrough(play, game, file);
    }

    test::TempDir folder;
    std::filesystem::path path = folder / "sled.replay";
    Game first = sled<Push, Wait>({"push", "wait"});
};

TEST_F(StoredOrders, SurviveANewFieldAWiderTypeAndAnotherOrderOfKinds) {
    record(first, path);
    const Game later = sled<Wait, LongerPush>({"wait", "push"});
    EXPECT_TRUE(verify(Replay(path), later).ok());
    EXPECT_EQ(run_test({path}, only_game(later)).status(), TestStatus::passed);
    ASSERT_TRUE(update_replay(Replay(path), later));
    const Replay updated(path);
    EXPECT_EQ(command_text(updated.input(2).command(0).bytes, updated.header().commands),
              "push{times=1 metres=5}");
    EXPECT_TRUE(verify(updated, later).ok());
    record(first, folder / "old.replay");
    EXPECT_FALSE(bisect_recordings(Replay(folder / "old.replay"), updated).cause);
}

TEST_F(StoredOrders, ThatNoLongerDecodeFailAndAreNotUpdatedUntilTheRenameIsDeclared) {
    record(first, path);
    Game later = sled<RenamedPush>({"shove"});
    later.info.former_fields.renamed["commands.push"] = "shove";
    const TestResult result = run_test({path}, only_game(later));
    EXPECT_EQ(result.status(), TestStatus::failed);
    EXPECT_THAT(result.faults(),
                HasSubstr("on tick 2 player 0 gives push{metres=5}, which no longer decodes"));
    EXPECT_THAT(error_of([&] { update_replay(Replay(path), later); }), HasSubstr("no field 'metres'"));
    later.info.former_fields.renamed["commands.push.metres"] = "distance";
    EXPECT_EQ(run_test({path}, only_game(later)).status(), TestStatus::passed);
}

TEST_F(StoredOrders, WithNoFieldListsAreNotUpdatedIntoAMatchInWhichNobodyMoves) {
    Game raw = first;
    raw.info.commands.clear();
    record(raw, path);
    EXPECT_THAT(error_of([&] { update_replay(Replay(path), sled<LongerPush>({"push"})); }),
                HasSubstr("none of the game's commands"));
    EXPECT_TRUE(update_replay(Replay(path), first));
    EXPECT_EQ(Replay(path).header().commands, first.info.commands);
}

TEST_F(StoredOrders, AreComparedAsText) {
    record(first, path);
    record(first, folder / "other.replay", "push{metres=6}");
    const Bisection found = bisect_recordings(Replay(path), Replay(folder / "other.replay"));
    ASSERT_EQ(found.step.fields.value_or(FieldDifferences()).differences.size(), 1U);
    EXPECT_EQ(found.step.fields.value_or(FieldDifferences()).differences[0].b, "push{metres=6}");
}

TEST_F(StoredOrders, AreMadeAndShrunkByField) {
    const GameFactory factory = [&](const RemoteOptions&) { return first; };
    const FuzzResult result =
        fuzz(factory, {.runs = 5, .ticks = 300, .audit_every = 0, .folder = folder.path()});
    ASSERT_EQ(result.failures.size(), 1U);
    const Shrunk shrunk =
        shrink(factory, read_playthrough(Replay(result.failures[0].replay), first.info)).value_or(Shrunk());
    ASSERT_EQ(shrunk.play.inputs.size(), 1U);
    EXPECT_EQ(command_text(shrunk.play.inputs[0].command(0).bytes, first.info.commands), "push{metres=1000}");
}

}  // namespace
}  // namespace lockstep::typed
