#include "wire/input_codec.hpp"

#include <algorithm>

#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {
namespace {

// An input that equals the last, and has no commands, is no bytes at all. Any other is a varint with a bit
// for each player who has changed (left out if there is only one player), and then for each of those:
//
//   flags     a bit each: the presence has flipped, there are commands, then one for each control
//   steps     a varint for each control that is flagged; none for one of two values, which can only flip
//   commands  their number, then the length and bytes of each
constexpr std::size_t presence_flag = 0;
constexpr std::size_t commands_flag = 1;
constexpr std::size_t control_flags = 2;

std::size_t flag_bytes(std::size_t controls) { return (control_flags + controls + 7) / 8; }

std::int64_t span_of(const Control& control) { return std::int64_t{control.max} - control.min + 1; }

/// The shorter way round the control's range, with the sign in the lowest bit.
std::uint64_t step_between(const Control& control, std::int32_t from, std::int32_t to) {
    const std::int64_t span = span_of(control);
    const std::int64_t up = (std::int64_t{to} - from + span) % span;
    return static_cast<std::uint64_t>(up * 2 <= span ? up * 2 : (span - up) * 2 - 1);
}

std::int32_t after_step(const Control& control, std::int32_t from, std::uint64_t step) {
    const std::int64_t span = span_of(control);
    const std::int64_t size = static_cast<std::int64_t>((step + 1) / 2) % span;
    const std::int64_t up = step % 2 == 0 ? size : span - size;
    return static_cast<std::int32_t>(control.min + (std::int64_t{from} - control.min + up) % span);
}

}  // namespace

void copy_player(const TickInput& from, std::uint32_t player, TickInput& to, std::uint32_t slot) {
    to.set_present(slot, from.present(player));
    std::ranges::copy(from.values(player), to.values(slot).begin());
    for (std::uint32_t i = 0; i < from.command_count(); ++i) {
        if (from.command(i).player == player) to.add_command(slot, from.command(i).bytes);
    }
}

InputCodec::InputCodec(std::uint32_t players, std::vector<Control> controls)
    : controls_(std::move(controls)), last_(players, controls_) {
    reset();
}

void InputCodec::reset() {
    last_ = TickInput(last_.players(), controls_);
    for (std::uint32_t player = 0; player < last_.players(); ++player) last_.set_present(player, false);
}

Bytes InputCodec::encode(const TickInput& input) const {
    std::uint64_t changed = 0;
    Bytes changes;
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        if (encode_player(input, player, changes)) changed |= std::uint64_t{1} << player;
    }
    Bytes out;
    if (changed == 0) return out;
    if (input.players() > 1) put_varint(out, changed);
    out.insert(out.end(), changes.begin(), changes.end());
    return out;
}

bool InputCodec::encode_player(const TickInput& input, std::uint32_t player, Bytes& out) const {
    const std::size_t start = out.size();
    out.resize(start + flag_bytes(controls_.size()));
    bool changed = false;
    const auto raise = [&](std::size_t flag) {
        out[start + flag / 8] |= static_cast<std::uint8_t>(1U << flag % 8);
        changed = true;
    };
    if (input.present(player) != last_.present(player)) raise(presence_flag);
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        const std::uint64_t step =
            step_between(controls_[i], last_.values(player)[i], input.values(player)[i]);
        if (step == 0) continue;
        raise(control_flags + i);
        if (span_of(controls_[i]) > 2) put_varint(out, step);
    }
    std::vector<ByteView> commands;
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        if (input.command(i).player == player) commands.push_back(input.command(i).bytes);
    }
    if (!commands.empty()) {
        raise(commands_flag);
        put_varint(out, commands.size());
    }
    for (const ByteView command : commands) {
        put_varint(out, command.size());
        out.insert(out.end(), command.begin(), command.end());
    }
    if (!changed) out.resize(start);
    return changed;
}

const TickInput& InputCodec::decode(ByteView bytes) {
    last_.clear_commands();
    if (bytes.empty()) return last_;
    Source source(bytes);
    const std::uint64_t changed = last_.players() > 1 ? get_varint(source) : 1;
    if (changed >> last_.players() != 0) source.fail("there is input for a player who is not in the match");
    for (std::uint32_t player = 0; player < last_.players(); ++player) {
        if ((changed >> player & 1) != 0) decode_player(source, player);
    }
    source.expect_end();
    return last_;
}

void InputCodec::decode_player(Source& source, std::uint32_t player) {
    const ByteView flags = source.take(flag_bytes(controls_.size()));
    const auto raised = [&](std::size_t flag) { return (flags[flag / 8] >> flag % 8 & 1) != 0; };
    if (raised(presence_flag)) last_.set_present(player, !last_.present(player));
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        if (!raised(control_flags + i)) continue;
        std::int32_t& value = last_.values(player)[i];
        value = after_step(controls_[i], value, span_of(controls_[i]) > 2 ? get_varint(source) : 1);
    }
    for (std::uint64_t left = raised(commands_flag) ? get_varint(source) : 0; left != 0; --left)
        last_.add_command(player, source.take(get_varint(source)));
}

}  // namespace lockstep::net::detail
