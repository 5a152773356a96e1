#pragma once

#include <vector>

#include <lockstep/sim/input.hpp>

#include "format/column.hpp"

namespace lockstep::detail {

/// The inputs of consecutive ticks: the payload of an input chunk. It reuses its memory.
class InputBlock {
public:
    InputBlock(std::uint32_t players, std::vector<Control> controls);

    std::uint32_t ticks() const { return ticks_; }
    /// Whether another tick might not fit in a chunk.
    bool full() const;

    void clear();
    /// `input` must have passed `TickInput::check`.
    void append(const TickInput& input);
    /// The input at `index` in the block, until the next call.
    const TickInput& at(std::uint32_t index);

    /// Replaces `out`.
    void encode(Bytes& out);
    /// Replaces the block. Throws `Error` on bad data, and the block is then empty.
    void decode(ByteView payload);

private:
    struct StoredCommand {
        std::uint32_t index;
        std::uint32_t player;
        std::uint32_t offset;
        std::uint32_t size;
    };

    const Control& control_of(std::size_t column) const { return controls_[column % controls_.size()]; }
    void add_command(std::uint32_t index, const Command& command);
    ByteView bytes_of(const StoredCommand& command) const;
    void decode_commands(Source& source, std::uint32_t ticks);

    TickInput input_;
    /// The game's controls, then one that is pressed while the player is absent.
    std::vector<Control> controls_;
    /// By player, then by control.
    std::vector<std::vector<std::int32_t>> columns_;
    std::uint32_t max_ticks_;
    std::uint32_t ticks_ = 0;
    std::vector<StoredCommand> commands_;
    Bytes command_bytes_;
    ColumnCodec codec_;
};

}  // namespace lockstep::detail
