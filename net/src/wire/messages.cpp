#include "wire/messages.hpp"

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {
namespace {

template <class Message>
Bytes encode_message(const Message& message) {
    Bytes out = std::visit(
        []<class Kind>(const Kind& one) {
            if constexpr (std::is_same_v<Kind, Frame>) {
                return one.changes;
            } else if constexpr (std::is_same_v<Kind, Preview>) {
                Bytes bytes;
                put_varint(bytes, one.slots);
                bytes.insert(bytes.end(), one.changes.begin(), one.changes.end());
                return bytes;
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
        } else if constexpr (std::is_same_v<Kind, Preview>) {
            Source source(bytes.subspan(1));
            const auto slots = get_varint<std::uint32_t>(source);
            const ByteView changes = source.take(source.remaining());
            return Preview{slots, Bytes(changes.begin(), changes.end())};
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

std::vector<Member> overdue_members(const std::vector<Member>& members, std::uint32_t waiting) {
    std::vector<Member> overdue;
    for (const Member& member : members) {
        if (member.slot && *member.slot < limits::players && (waiting >> *member.slot & 1) != 0)
            overdue.push_back(member);
    }
    return overdue;
}

Bytes encode(const ClientMessage& message) { return encode_message(message); }
Bytes encode(const ServerMessage& message) { return encode_message(message); }

ClientMessage decode_client_message(ByteView bytes) { return decode_message<ClientMessage>(bytes); }
ServerMessage decode_server_message(ByteView bytes) { return decode_message<ServerMessage>(bytes); }

void expect_lane(const ClientMessage& message, Lane lane) { expect_same_lane(lane_of(message), lane); }
void expect_lane(const ServerMessage& message, Lane lane) { expect_same_lane(lane_of(message), lane); }

void send_to_server(Link& link, const ClientMessage& message) {
    link.send(lane_of(message), encode(message));
}
void send_to_client(Link& link, const ServerMessage& message) {
    link.send(lane_of(message), encode(message));
}

}  // namespace lockstep::net::detail
