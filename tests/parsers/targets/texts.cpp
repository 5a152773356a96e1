// The files that people write: input CSV, content with its scripts and overrides, and cases.

#include <sstream>

#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/replay/csv/writer.hpp>
#include <lockstep/sim/content/files.hpp>

#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

constexpr Tick most_text_ticks = 12;

constexpr const char* plain_csv =
    "tick,player,amount,dial,next,present,commands\n0,0,5,0,0,1,\n"
    "0,1,-7,16384,TRUE,1,0x01ff 0x02\n3,1,0,0,0,0,\n";
constexpr const char* spreadsheet_csv =
    "\xEF\xBB\xBFsep=;\r\nA title\r\n# Tick; Player ;\"Amount\";dial;note\r\n4;0;\xE2\x88\x92"
    "5,0;12.345;\"a \"\"b\"\"\r\nc\"\r\n;;;;\r\n# comment\r\n1;0;+5E+01;1'024;\r\n";

constexpr const char* workshop_case = R"(format = 1
description = "The cart rings"
game = "workshop"
level = "shop"
seed = "18446744073709551615"
players = 1
ticks = 4
csv = '''
tick,player,push
0,0,1
'''
expect = [
  { state = "open", tag = "cart", never = true, to = 2 },
  { event = "Bell", resource = "cart", count = { min = 1 }, after = 0, by = "end" },
  { field = "Tool.turn", with = "Tool", min = -10, max = 10.5, at = 0 },
  { field = "globals.script.timers[*].function", is_not = "x", always = true, from = 1 },
  { field = "Controller.user", id = 1, is = "none" },
  { field = "timers", count = { max = 9 } },
  { count = 1, where = { "Controller.driver" = "player", "Body.mass" = { min = 1 } } },
]
[set]
"cart.Tool.wear" = 5
[content]
"more.toml" = "[resource.extra]"
)";

constexpr const char* ledger_case = R"(game = "ledger"
bots = 7
ticks = 3
[[expect]]
field = "state.weight"
is = 1.5
[[expect]]
field = "state.pages[0].rate"
max = 0.5
)";

Bytes as_utf16(std::string_view ascii) {
    Bytes bytes{0xFF, 0xFE};
    for (const char letter : ascii) append(bytes, Bytes{static_cast<std::uint8_t>(letter), 0});
    return bytes;
}

/// Returns its first ticks as the writer gives them.
std::string rewritten_csv(const std::string& text, const std::vector<Control>& controls) {
    InputCsvReader reader(std::make_unique<std::istringstream>(text), "input.csv", controls);
    std::ostringstream out;
    InputCsvWriter writer(out, controls, {.present = true, .commands = true});
    for (Tick tick = 0; tick < std::min(reader.ticks(), most_text_ticks); ++tick) {
        const TickInput& input = reader.next();
        expect_accepted("the input that was read", [&] { input.check(reader.players(), controls); });
        writer.write(input);
    }
    writer.finish();
    return out.str();
}

void expect_round_trip(const std::string& written, const std::function<std::string()>& again) {
    std::string second;
    expect_accepted(written, [&] { second = again(); });
    LOCKSTEP_ASSERT(second == written, "this does not read back as it was written:\n" + written);
}

}  // namespace

Target csv_target() {
    return {{bytes_of(plain_csv), bytes_of(spreadsheet_csv), as_utf16(plain_csv)},
            [controls = ledger().info.controls](ByteView input) {
                const std::string written = rewritten_csv(text_of(input), controls);
                expect_round_trip(written, [&] { return rewritten_csv(written, controls); });
            }};
}

Target content_target() {
    const Game game = workshop();
    // The first byte picks what the rest replaces.
    const auto seed = [](char kind, const std::string& text) { return bytes_of(kind + text); };
    return {{seed('t', game.info.content.at("shop.toml")), seed('l', game.info.content.at("shop.lua")),
             seed('s', "level.shop.place[0].at=[1,2]"), seed('s', "cart.Tool.makes=plate")},
            [game](ByteView input) {
                if (input.empty()) throw Error("it is empty");
                const std::string text = text_of(input.subspan(1));
                Setup setup{.content = game.info.content};
                if (input[0] == 's') {
                    const std::size_t equals = text.find('=');
                    setup.overrides[text.substr(0, equals)] = text.substr(equals + 1);
                } else {
                    setup.content[input[0] == 'l' ? "shop.lua" : "shop.toml"] = text;
                    content_hash(setup.content);
                    content_differences(setup.content, game.info.content);
                }
                play(*game.start(setup), game.info, 1, 4);
            }};
}

Target case_target() {
    return {{bytes_of(workshop_case), bytes_of(ledger_case)},
            [games = std::array{workshop(), ledger()}](ByteView input) {
                const Case test = parse_case(text_of(input), "input.case.toml");
                const std::string written = case_text(test);
                expect_round_trip(written, [&] { return case_text(parse_case(written, test.path)); });
                const bool names_files =
                    !test.inputs.empty() || !test.replay.empty() || !test.content_folder.empty();
                const Game& game = games[test.game == "ledger" ? 1 : 0];
                if (!names_files && CaseInputs(test, game.info).ticks() <= most_text_ticks)
                    run_case(test, game);
            }};
}

}  // namespace lockstep::parsers
