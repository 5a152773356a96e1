#include "format/input_block.hpp"

#include <limits>
#include <random>

#include <zstd.h>

#include <lockstep/replay/csv/reader.hpp>

#include "replay/walk_game.hpp"
#include "support/keyboard_play.hpp"
#include "support/property.hpp"

namespace lockstep::test {
namespace {

std::vector<Control> awkward_controls() {
    using Limits = std::numeric_limits<std::int32_t>;
    return {{"button"},
            {"dial", ControlKind::dial, 0, 65535},
            {"widest", ControlKind::axis, Limits::min(), Limits::max()},
            {"negative", ControlKind::axis, -9, -3},
            {"constant", ControlKind::axis, 5, 5}};
}

/// Inputs that change often or seldom, in steps that are fine or as coarse as half of the widest range.
std::vector<TickInput> random_inputs(std::mt19937_64& random) {
    const auto players = static_cast<std::uint32_t>(1 + random() % 3);
    const std::uint64_t calm = 1 + random() % 20;
    const std::uint64_t coarseness = random() % 32;
    const std::vector<Control> controls = awkward_controls();
    TickInput input(players, controls);
    std::vector<TickInput> inputs(1 + random() % 200);
    for (TickInput& each : inputs) {
        input.clear_commands();
        for (std::uint32_t player = 0; player < players; ++player) {
            for (std::size_t i = 0; i < controls.size(); ++i) {
                const std::int64_t least = controls[i].min;
                const std::uint64_t above = (random() << coarseness) % (controls[i].max - least + 1);
                if (random() % calm == 0) input.values(player)[i] = static_cast<std::int32_t>(least + above);
            }
            if (random() % 30 == 0) input.set_present(player, !input.present(player));
            while (random() % 8 == 0) input.add_command(player, Bytes(random() % 200, random() & 0xff));
        }
        each = input;
    }
    return inputs;
}

Bytes encode_inputs(const std::vector<TickInput>& inputs) {
    detail::InputBlock block(inputs[0].players(), awkward_controls());
    for (const TickInput& input : inputs) block.append(input);
    Bytes payload;
    block.encode(payload);
    return payload;
}

TEST(InputBlock, DecodesToWhatWasEncoded) {
    EXPECT_TRUE(holds(
        [](std::uint64_t seed) {
            std::mt19937_64 random(seed);
            const auto inputs = random_inputs(random);
            detail::InputBlock block(inputs[0].players(), awkward_controls());
            block.decode(encode_inputs(inputs));
            RC_ASSERT(block.ticks() == inputs.size());
            for (std::uint32_t i = 0; i < block.ticks(); ++i) RC_ASSERT(block.at(i) == inputs[i]);
        },
        300));
}

TEST(InputBlock, AlteredBytesAreRefusedOrGiveValidInput) {
    EXPECT_TRUE(holds(
        [](std::uint64_t seed) {
            std::mt19937_64 random(seed);
            const auto inputs = random_inputs(random);
            Bytes payload = encode_inputs(inputs);
            payload[random() % std::min<std::size_t>(payload.size(), 300)] = random() & 0xff;
            const std::vector<Control> controls = awkward_controls();
            detail::InputBlock block(inputs[0].players(), controls);
            const bool decoded = error_of([&] { block.decode(payload); }) == "no error";
            RC_ASSERT(decoded == (block.ticks() > 0));
            for (std::uint32_t i = 0; i < block.ticks(); ++i)
                block.at(i).check(inputs[0].players(), controls);
        },
        300));
}

TEST(InputBlock, EncodesTheDocumentedExample) {
    const std::array values{0, 0, 0, 1, 1, 0, 0};
    Bytes column;
    detail::ColumnCodec().encode(Control{}, values, column);
    EXPECT_THAT(column, testing::ElementsAre(1, 8, 2, 3, 1));
}

TEST(InputBlock, StoresKeysAsValuesAndAStickAsChanges) {
    const Control axis{"axis", ControlKind::axis, -127, 127};
    std::vector<std::int32_t> keys;
    std::vector<std::int32_t> stick;
    for (int i = 0; i < 100; ++i) {
        keys.push_back(static_cast<int>(hash_of(i) % 3) * 100 - 100);
        stick.push_back(i);
    }
    for (const auto& [values, layout] : {std::pair(keys, 17), std::pair(stick, 1)}) {
        Bytes column;
        detail::ColumnCodec().encode(axis, values, column);
        EXPECT_EQ(column[1], layout);
        Source source(column);
        std::vector<std::int32_t> decoded(values.size());
        detail::ColumnCodec().decode(axis, source, decoded);
        EXPECT_EQ(decoded, values);
    }
}

TEST(InputBlock, KeyboardPlayTakesLessThanZstdAtItsBestNeedsForThePackedRows) {
    const ReplayHeader header{.controls = {{"move_x", ControlKind::axis, -127, 127},
                                           {"move_y", ControlKind::axis, -127, 127},
                                           {"aim", ControlKind::dial, 0, 65535},
                                           {"fire"},
                                           {"use"}}};
    const TempDir folder;
    write_file(folder / "play.csv", keyboard_play_csv(1, 9000));
    InputCsvReader reader(folder / "play.csv", header.controls);
    Bytes rows;
    Recorder recorder(folder / "a", header, 0);
    while (recorder.tick() < reader.ticks()) {
        const TickInput& input = reader.next();
        const auto values = input.values(0);
        for (const int byte : {values[0], values[1], values[2], values[2] >> 8, values[3] | values[4] << 1})
            rows.push_back(static_cast<std::uint8_t>(byte));
        recorder.add_input(input);
        recorder.add_hash(0);
    }
    recorder.close();
    Bytes compressed(ZSTD_compressBound(rows.size()));
    const std::size_t zstd_bytes =
        ZSTD_compress(compressed.data(), compressed.size(), rows.data(), rows.size(), 19);
    ASSERT_EQ(ZSTD_isError(zstd_bytes), 0U);
    EXPECT_LT(Replay(folder / "a").sizes().inputs, zstd_bytes);
}

}  // namespace
}  // namespace lockstep::test
