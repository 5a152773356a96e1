#include <gmock/gmock.h>

#include <lockstep/replay/csv/reader.hpp>

#include "fixture.hpp"
#include "support/errors.hpp"
#include "support/heap.hpp"
#include "support/temp_dir.hpp"

namespace lockstep {
namespace {

using test::csv_inputs;
using test::open_csv;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string csv_header = "tick,player,move_x,aim,fire\n";
const std::string csv_rows = "0,0,-5,12345,1\n2,1,5,0,0\n";

std::vector<std::int32_t> csv_values(const TickInput& input, std::uint32_t player) {
    return {input.values(player).begin(), input.values(player).end()};
}

std::string csv_error(const std::string& text) {
    return test::error_of([&] { open_csv(text); });
}

std::string as_utf16(std::u16string_view text, bool little) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(little ? unit : unit >> 8);
        bytes += static_cast<char>(little ? unit >> 8 : unit);
    }
    return bytes;
}

TEST(CsvNearMiss, AColumnThatIsNearlyAMissingOneIsAnError) {
    EXPECT_THAT(csv_error("tick,player,move_x,aim,fier\n" + csv_rows), HasSubstr("did you mean 'fire'?"));
    EXPECT_THAT(csv_error("tick,player_id,move_x,aim,fire\n" + csv_rows),
                HasSubstr("did you mean 'player'?"));
    EXPECT_THAT(csv_error("tick,player,move_x,Aim (raw),fire\n" + csv_rows),
                HasSubstr("did you mean 'aim'?"));
    EXPECT_EQ(csv_error("tick,player,move_x,aim,comments\n" + csv_rows), "no error");
    EXPECT_EQ(csv_error("tick,player,move_x,fire_count,fire\n" + csv_rows), "no error");
}

TEST(CsvNearMiss, InputAboveTheHeaderIsAnError) {
    EXPECT_THAT(csv_error("7,0,1,1,1\n" + csv_header + csv_rows), HasSubstr("above the header"));
    EXPECT_EQ(csv_error("2026-01-02 12\n" + csv_header + csv_rows), "no error");
}

/// Cannot seek, like a pipe.
class OneWayStream : private std::streambuf, public std::istream {
public:
    explicit OneWayStream(std::string text) : std::istream(this), text_(std::move(text)) {
        setg(text_.data(), text_.data(), text_.data() + text_.size());
    }

private:
    std::string text_;
};

TEST(InputCsvReader, RowsHoldAndControlsRestBeforeTheFirst) {
    InputCsvReader reader = open_csv(csv_header + csv_rows);
    EXPECT_EQ(reader.players(), 2U);
    EXPECT_EQ(reader.ticks(), 3U);
    EXPECT_TRUE(reader.warnings().empty());
    reader.start(3);
    for (Tick tick = 0; tick < 6; ++tick) {
        const TickInput& input = reader.next();
        EXPECT_THAT(csv_values(input, 0), ElementsAre(-5, 12345, 1));
        EXPECT_THAT(csv_values(input, 1), ElementsAre(tick < 2 ? 0 : 5, 0, 0));
        EXPECT_THAT(csv_values(input, 2), ElementsAre(0, 0, 0));
    }
    EXPECT_THAT(test::error_of([&] { reader.start(1); }), HasSubstr("for 2 players, but the match has 1"));
}

TEST(InputCsvReader, PresenceHoldsAndCommandsCountOnce) {
    const auto inputs =
        csv_inputs(open_csv("tick,fire,present,commands\n0,0,0,0x01FF 0x\n0,0,0,0x01ff 0x\n2,0,1,\n"));
    ASSERT_EQ(inputs[0].command_count(), 2U);
    EXPECT_EQ(inputs[0].command(0).bytes[1], 0xff);
    EXPECT_TRUE(inputs[0].command(1).bytes.empty());
    EXPECT_EQ(inputs[1].command_count(), 0U);
    EXPECT_FALSE(inputs[1].present(0));
    EXPECT_TRUE(inputs[2].present(0));
}

TEST(InputCsvReader, FilesAsPeopleSaveThemGiveTheSameInput) {
    const std::u16string wide =
        u"\ufefftick\tplayer\tmove_x\taim\tfire\t\U0001f600\r\n0\t0\t\u22125\t12345\t1\t\r\n2\t1\t5\t0\t0\t";
    const std::vector<std::string> files{
        "\xef\xbb\xbf" + csv_header + csv_rows,
        as_utf16(wide, true),
        as_utf16(wide, false),
        "tick,player,move_x,aim,fire\r0,0,-5,12345,1\r\n2,1,5,0,0",
        "tick;player;move_x;aim;fire\n0;0;-5,0;12.345;TRUE\n2;1;5.0;0;false\n",
        "tick|player|move_x|aim|fire\n0|0|-5.000|12'345|1\n2|1|+5|0|0\n",
        "sep=:\ntick:player:move_x:aim:fire\n0:0:-5:1.2345E+04:1\n2.000E+00:1:5:0:0\n",
        "\"Tick\", PLAYER ,Move X,aim,\u00a0\"fire\" \n0,0, \"-5\",\"12,345\",1\u00a0\n2,1,\uff15,0,0\xa0\n",
        "fire,aim,Move-X,player,tick,,\n\n1,12\u202f345,-5,0,0,,\n,,,,,,\n  \n0,0,5,1,2\n",
        "\"Caf\xe9 run,,\ntick,15\n# by player, tick, fire\n\n" + csv_header + "# a,\"note\n" + csv_rows,
        "# " + csv_header + csv_rows,
        csv_header + "2,1,5,0,0\n\xef\xbb\xbf" + csv_header + csv_rows,
        ",tick,player,MoveX,aim,fire,note\n7,0,0,-5,12345,1,\"a\n\"\"b\"\", \xe9\"\n8,2,1,5,0,0,5\" gun\n",
    };
    const auto clean = csv_inputs(open_csv(csv_header + csv_rows));
    for (const std::string& file : files) {
        ASSERT_EQ(csv_error(file), "no error") << file;
        EXPECT_TRUE(csv_inputs(open_csv(file)) == clean) << file;
    }
    EXPECT_TRUE(csv_inputs({std::make_unique<OneWayStream>(csv_header + csv_rows), "pipe",
                            test::csv_controls()}) == clean);
}

TEST(InputCsvReader, AUtf16CharacterMayStraddleTwoBlocks) {
    for (std::u16string text : {u"\ufefftick,fire,note\n0,0,", u"\ufefftick,fire,note\n0,0,x"}) {
        for (int count = 0; count < 20'000; ++count) text += u"\U0001f600";
        text += u"\n7,1,\n";
        for (const bool little : {true, false}) EXPECT_EQ(open_csv(as_utf16(text, little)).ticks(), 8U);
    }
}

TEST(InputCsvReader, AFaultyRowGetsItsPlaceValueAndCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"0,0,128,0,0",
         "in.csv:2:3: '128' in column 'move_x' is out of range; write a whole number from -127 to 127"},
        {"0,0,0,99999999999999999999999,0", "is out of range"},
        {"2147483648,0,0,0,0", "2:1: '2147483648' in column 'tick' is out of range"},
        {"0,64,0,0,0", "2:2: '64' in column 'player' is out of range"},
        {"#REF!,0,0,0,0", "2:1: '#REF!' in column 'tick' is not a number"},
        {"0,0,true,0,0", "is not a number"},
        {"0,0,\"5\"6,0,0", "is not a number"},
        {"0,0,\x1b[2J,0,0", "'\\u001b[2J'"},
        {"0,0,0,,0", "2:4: '' in column 'aim' is empty"},
        {"0,0,0.5,0,0", "is a fraction"},
        {"0,0,0,12.345,0", "is a fraction"},
        {"0,0,0,1.000,0", "is ambiguous; write either 1 or 1000"},
        {"0,0,0,\"1,000\",0", "is ambiguous"},
        {"0,0,0", "2:4: the row is short: it ends before column 'aim'"},
        {"0,0,5,0,0,1", "2:6: '1' lies beyond"},
        {"0,0,\"5,0,0\n1,0,0,0,0", "2:3: the quote before"},
        {"0,0,\"5,0,0\n1,0,\"5\",0,0", "in column 'move_x' is not closed"},
        {"0,0,1,0,0\n0,0,2,0,0",
         "3:3: two different rows are for tick 0 and player 0: move_x is 2 here and 1 on line 2"},
        {"0,0,1,0,0\n1,0,1,0,0\n0,0,1,0,1", "4:5: two different rows"},
        {std::string(limits::csv_row_bytes + 1, '0'), "longer than the limit"},
        {std::string(limits::csv_columns, ','), "past the limit of 16384 columns"},
    };
    for (const auto& [rows, message] : faults) EXPECT_THAT(csv_error(csv_header + rows), HasSubstr(message));
    EXPECT_EQ(open_csv(csv_header + "2147483646,63,0,0,0").ticks(), 2147483647U);
}

TEST(InputCsvReader, AFaultyFileGetsItsCause) {
    EXPECT_THAT(csv_error(""), HasSubstr("the file is empty"));
    EXPECT_THAT(csv_error(csv_header), HasSubstr("no rows below the header"));
    EXPECT_THAT(csv_error(csv_rows), HasSubstr("no header was found"));
    EXPECT_THAT(csv_error("PK\3\4"), HasSubstr("save the file as CSV in UTF-8"));
    EXPECT_THAT(csv_error(as_utf16(u"tick,fire\n0,1\n", true)), HasSubstr("save the file as CSV in UTF-8"));
    EXPECT_THAT(csv_error("\xff\xfet"), HasSubstr("in.csv: this UTF-16 text is damaged or cut short"));
    EXPECT_THAT(csv_error("tick,player,jump\n0,0,1"), HasSubstr("none of the game's controls"));
    EXPECT_THAT(csv_error("frame,fire\n0,1"), HasSubstr("no 'tick' column"));
    EXPECT_THAT(csv_error("tick,fire,FIRE\n0,1,1"),
                HasSubstr("1:3: column 'FIRE' is a duplicate of column 2"));
    EXPECT_THAT(csv_error("tick,fire,commands\n0,1,0x1"), HasSubstr("is not a list of commands"));
    EXPECT_THAT(csv_error("tick,fire,commands\n0,1,0x" + std::string(8194, '0')), HasSubstr("4096 bytes"));
    const test::TempDir folder;
    EXPECT_THAT(test::error_of([&] { InputCsvReader(folder / "x.csv", {}); }), HasSubstr("cannot be opened"));
}

TEST(InputCsvReader, WarnsOfWhatItIgnoresOrLacks) {
    const InputCsvReader reader = open_csv("5,1\ntick,move_x,aim,mood\n0,1,2,1\n");
    EXPECT_EQ(reader.players(), 1U);
    EXPECT_THAT(reader.warnings(), ElementsAre(HasSubstr("rows above the header are ignored"),
                                               HasSubstr("2:4: the unknown column 'mood' is ignored"),
                                               HasSubstr("no column 'fire', so that control rests at 0")));
}

TEST(InputCsvReader, MemoryDoesNotGrowWithAFileInTickOrder) {
    if (!test::HeapWatch::available) GTEST_SKIP();
    const test::TempDir folder;
    const auto peak_for = [&](Tick ticks) {
        std::string text = csv_header;
        for (Tick tick = 0; tick < ticks; ++tick) text += std::to_string(tick) + ",0,1,2,1\n";
        test::write_file(folder / "in.csv", text);
        const test::HeapWatch heap;
        InputCsvReader reader(folder / "in.csv", test::csv_controls());
        for (Tick tick = 0; tick < ticks; ++tick) reader.next();
        return heap.peak_bytes();
    };
    EXPECT_LE(peak_for(20000), peak_for(100) + 1024);
}

TEST(InputCsvReader, NoticesAFileCutAfterItWasChecked) {
    const test::TempDir folder;
    test::write_file(folder / "in.csv", csv_header + csv_rows);
    InputCsvReader reader(folder / "in.csv", test::csv_controls());
    test::write_file(folder / "in.csv", csv_header);
    EXPECT_THAT(test::error_of([&] { reader.start(2); }), HasSubstr("changed while it was being read"));
}

TEST(InputCsvReader, AStrayQuoteInANoteCannotSwallowRows) {
    const std::string header = "tick,player,move_x,aim,fire,notes\n";
    EXPECT_THAT(csv_error(header + "0,0,1,1,1,\"oops\n5,0,2,2,0,fine\n9,0,3,3,0,12\"\n"),
                HasSubstr("2:6: a quoted cell runs on"));
    EXPECT_EQ(open_csv(header + "0,0,1,1,1,\"two\nlines\"\n5,0,2,2,0\n").ticks(), 6U);
}

}  // namespace
}  // namespace lockstep
