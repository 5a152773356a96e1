#include <gmock/gmock.h>

#include <lockstep/replay/csv/writer.hpp>

#include "fixture.hpp"
#include "support/errors.hpp"
#include "support/property.hpp"

namespace lockstep {
namespace {

std::string written_csv(const std::vector<TickInput>& inputs, InputCsvOptions options = {},
                        const std::vector<Control>& controls = test::csv_controls()) {
    std::ostringstream out;
    InputCsvWriter writer(out, controls, options);
    for (const TickInput& input : inputs) writer.write(input);
    writer.finish();
    return out.str();
}

int csv_draw(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

void change_at_random(TickInput& input, std::uint32_t player, const std::vector<Control>& controls) {
    if (csv_draw(0, 5) == 0) input.set_present(player, !input.present(player));
    for (std::size_t i = 0; i < controls.size(); ++i) {
        if (csv_draw(0, 5) == 0) input.values(player)[i] = csv_draw(controls[i].min, controls[i].max);
    }
    while (csv_draw(0, 5) == 0)
        input.add_command(player, Bytes(csv_draw(0, 3), static_cast<std::uint8_t>(csv_draw(0, 255))));
}

TEST(InputCsvWriter, WritesChangesAndCoversTheWholeMatch) {
    std::vector inputs(4, TickInput(2, test::csv_controls()));
    for (std::size_t tick = 1; tick < 4; ++tick) inputs[tick].values(1)[0] = -7;
    EXPECT_EQ(written_csv(inputs),
              "tick,player,move_x,aim,fire\n0,0,0,0,0\n0,1,0,0,0\n1,1,-7,0,0\n3,0,0,0,0\n");
    inputs.resize(2);
    EXPECT_EQ(written_csv(inputs, {.every_tick = true, .first_tick = 8}),
              "tick,player,move_x,aim,fire\n8,0,0,0,0\n8,1,0,0,0\n9,0,0,0,0\n9,1,-7,0,0\n");
}

TEST(InputCsvWriter, RefusesToDropPresenceOrCommands) {
    TickInput input(1, test::csv_controls());
    input.set_present(0, false);
    input.add_command(0, Bytes{1});
    EXPECT_THAT(test::error_of([&] { written_csv({input}); }), testing::HasSubstr("'present' column"));
    EXPECT_THAT(test::error_of([&] { written_csv({input}, {.present = true}); }),
                testing::HasSubstr("'commands' column"));
}

TEST(InputCsvWriter, AnyMatchReadsBackTheSame) {
    EXPECT_TRUE(test::holds(
        [](bool every_tick) {
            std::vector<Control> controls = test::csv_controls();
            controls.push_back({"Gear_2", ControlKind::axis, 3, 1000000});
            controls.resize(csv_draw(0, 4));
            TickInput input(csv_draw(1, 4), controls);
            std::vector<TickInput> inputs(csv_draw(1, 12));
            for (TickInput& tick : inputs) {
                input.clear_commands();
                for (std::uint32_t player = 0; player < input.players(); ++player)
                    change_at_random(input, player, controls);
                tick = input;
            }
            const std::string text =
                written_csv(inputs, {.every_tick = every_tick, .present = true, .commands = true}, controls);
            const bool same = test::csv_inputs(test::open_csv(text, controls)) == inputs;
            RC_LOG() << text;
            RC_ASSERT(same);
        },
        200));
}

}  // namespace
}  // namespace lockstep
