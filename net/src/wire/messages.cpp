#include "wire/messages.hpp"

#include <lockstep/sim/fields.hpp>

namespace lockstep::net::detail {
namespace {

template <class Message>
Bytes encode_message(const Message& message) {
    Bytes out = std::visit(
        []<class Kind>(const Kind& one) {
            if constexpr (std::is_same_v<Kind, Frame>) {
                return one.changes;
            } else {
                return to_bytes(one);
            }
        },
        message);
    out.insert(out.begin(), static_cast<std::uint8_t>(message.index()));
    return out;
}

template <class Message, std::size_t Index = 0>
Message decode_message(ByteView bytes) {
    if constexpr (Index == std::variant_size_v<Message>) {
        throw Error("a message is of no known kind");
    } else {
        using Kind = std::variant_alternative_t<Index, Message>;
        if (bytes.empty() || bytes[0] != Index) return decode_message<Message, Index + 1>(bytes);
        if constexpr (std::is_same_v<Kind, Frame>) {
            return Frame{Bytes(bytes.begin() + 1, bytes.end())};
        } else {
            return from_bytes<Kind>(bytes.subspan(1));
        }
    }
}

template <class Message>
Lane lane_of(const Message& message) {
    return std::visit(
        []<class Kind>(const Kind&) {
            if constexpr (requires { Kind::lane; }) {
                return Kind::lane;
            } else {
                // A request for evidence must not be overtaken by the `Start` that replaces the state.
                return std::is_same_v<Kind, Desync> ? Lane::steady : Lane::bulk;
            }
        },
        message);
}

void expect_same_lane(Lane own, Lane used) {
    if (own != used) throw Error("a message is on the wrong lane");
}

}  // namespace

Bytes encode(const Upward& message) { return encode_message(message); }
Bytes encode(const Downward& message) { return encode_message(message); }

Upward decode_upward(ByteView bytes) { return decode_message<Upward>(bytes); }
Downward decode_downward(ByteView bytes) { return decode_message<Downward>(bytes); }

void expect_lane(const Upward& message, Lane lane) { expect_same_lane(lane_of(message), lane); }
void expect_lane(const Downward& message, Lane lane) { expect_same_lane(lane_of(message), lane); }

std::optional<std::uint32_t> foreign_protocol(ByteView bytes) {
    if (bytes.size() < 5 || bytes[0] != 0) return std::nullopt;
    const auto version = load_little<std::uint32_t>(&bytes[1]);
    return version == protocol_version ? std::nullopt : std::optional(version);
}

void send_up(Link& link, const Upward& message) { link.send(lane_of(message), encode(message)); }
void send_down(Link& link, const Downward& message) { link.send(lane_of(message), encode(message)); }

}  // namespace lockstep::net::detail
