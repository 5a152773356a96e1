#include <algorithm>

#include <lockstep/serve/protocol.hpp>

namespace lockstep::protocol {

void WireInput::take(const TickInput& input) {
    present = 0;
    values.clear();
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        if (input.present(player)) present |= std::uint64_t{1} << player;
        const std::span<const std::int32_t> own = input.values(player);
        values.insert(values.end(), own.begin(), own.end());
    }
    commands.clear();
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        commands.push_back({command.player, Bytes(command.bytes.begin(), command.bytes.end())});
    }
}

void WireInput::give(TickInput& input) const {
    const std::size_t controls = input.control_count();
    if (values.size() != input.players() * controls) {
        throw Error("the input has " + std::to_string(values.size()) + " values, where the match has " +
                    std::to_string(input.players() * controls));
    }
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        input.set_present(player, (present >> player & 1) != 0);
        std::copy_n(values.data() + player * controls, controls, input.values(player).begin());
    }
    input.clear_commands();
    for (const Order& order : commands) {
        if (order.player >= input.players())
            throw Error("a command is from player " + std::to_string(order.player) +
                        ", who is not in the match");
        input.add_command(order.player, order.bytes);
    }
}

void Inbox::add(ByteView bytes) {
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(read_));
    read_ = 0;
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

std::optional<Frame> Inbox::next() {
    constexpr std::size_t head_bytes = 1 + sizeof(std::uint32_t);
    const ByteView bytes = unread();
    if (bytes.size() < head_bytes) return std::nullopt;
    const auto size = load_little<std::uint32_t>(bytes.data() + 1);
    if (size > most_payload_bytes)
        throw Error("a frame claims " + std::to_string(size) + " bytes, and the limit is 256 MiB");
    if (bytes.size() - head_bytes < size) return std::nullopt;
    skip(head_bytes + size);
    return Frame{static_cast<Message>(bytes[0]), bytes.subspan(head_bytes, size)};
}

}  // namespace lockstep::protocol
