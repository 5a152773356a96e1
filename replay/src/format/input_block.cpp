#include "format/input_block.hpp"

#include <algorithm>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::detail {
namespace {

/// A block is decoded whole, so these bound the work of a seek, and the memory that a bad file can claim.
constexpr std::size_t max_block_ticks = 4096;
constexpr std::size_t max_block_values = 1 << 20;
constexpr std::uint32_t max_block_commands = 1 << 16;
/// With the most that one tick can add, this stays within an input chunk's size.
constexpr std::size_t full_command_bytes = 1 << 20;

}  // namespace

InputBlock::InputBlock(std::uint32_t players, std::vector<Control> controls)
    : input_(players, controls), controls_(std::move(controls)) {
    controls_.emplace_back();
    columns_.resize(players * controls_.size());
    max_ticks_ = static_cast<std::uint32_t>(
        std::min(max_block_ticks, max_block_values / std::max<std::size_t>(columns_.size(), 1)));
}

bool InputBlock::full() const {
    return ticks_ == max_ticks_ || command_bytes_.size() >= full_command_bytes ||
           commands_.size() + limits::players * limits::commands > max_block_commands;
}

void InputBlock::clear() {
    ticks_ = 0;
    for (std::vector<std::int32_t>& column : columns_) column.clear();
    commands_.clear();
    command_bytes_.clear();
}

void InputBlock::append(const TickInput& input) {
    auto column = columns_.begin();
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        for (const std::int32_t value : input.values(player)) (column++)->push_back(value);
        (column++)->push_back(input.present(player) ? 0 : 1);
    }
    for (std::uint32_t i = 0; i < input.command_count(); ++i) add_command(ticks_, input.command(i));
    ++ticks_;
}

const TickInput& InputBlock::at(std::uint32_t index) {
    auto column = columns_.begin();
    for (std::uint32_t player = 0; player < input_.players(); ++player) {
        for (std::int32_t& value : input_.values(player)) value = (*column++)[index];
        input_.set_present(player, (*column++)[index] == 0);
    }
    input_.clear_commands();
    auto command = std::partition_point(commands_.begin(), commands_.end(),
                                        [&](const StoredCommand& each) { return each.index < index; });
    for (; command != commands_.end() && command->index == index; ++command) {
        input_.add_command(command->player, bytes_of(*command));
    }
    return input_;
}

void InputBlock::encode(Bytes& out) {
    out.clear();
    put_varint(out, ticks_);
    for (std::size_t i = 0; i < columns_.size(); ++i) codec_.encode(control_of(i), columns_[i], out);
    put_varint(out, static_cast<std::uint32_t>(commands_.size()));
    std::uint32_t previous = 0;
    for (const StoredCommand& command : commands_) {
        put_varint(out, command.index - previous);
        put_varint(out, command.player);
        put_varint(out, command.size);
        const ByteView bytes = bytes_of(command);
        out.insert(out.end(), bytes.begin(), bytes.end());
        previous = command.index;
    }
}

void InputBlock::decode(ByteView payload) {
    clear();
    Source source(payload);
    const std::uint32_t ticks = get_varint(source, max_ticks_);
    if (ticks == 0) source.fail("a block of inputs has no ticks");
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        columns_[i].resize(ticks);
        codec_.decode(control_of(i), source, columns_[i]);
    }
    decode_commands(source, ticks);
    source.expect_end();
    ticks_ = ticks;
}

void InputBlock::decode_commands(Source& source, std::uint32_t ticks) {
    std::uint32_t index = 0;
    std::uint32_t previous_player = 0;
    std::uint32_t run = 0;
    for (std::uint32_t left = get_varint(source, max_block_commands); left > 0; --left) {
        const std::uint32_t gap = get_varint(source, ticks - 1 - index);
        const std::uint32_t player = get_varint(source, limits::players);
        run = gap == 0 && player == previous_player ? run + 1 : 1;
        if (player >= input_.players() || (gap == 0 && player < previous_player) || run > limits::commands) {
            source.fail("a command is out of order, one too many, or from no player");
        }
        index += gap;
        previous_player = player;
        add_command(index, {player, source.take(get_varint(source, limits::command_bytes))});
    }
}

void InputBlock::add_command(std::uint32_t index, const Command& command) {
    commands_.push_back({index, command.player, static_cast<std::uint32_t>(command_bytes_.size()),
                         static_cast<std::uint32_t>(command.bytes.size())});
    command_bytes_.insert(command_bytes_.end(), command.bytes.begin(), command.bytes.end());
}

ByteView InputBlock::bytes_of(const StoredCommand& command) const {
    return ByteView(command_bytes_).subspan(command.offset, command.size);
}

}  // namespace lockstep::detail
