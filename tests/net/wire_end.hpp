#pragma once

/// An end of a connection that has the keys, and says whatever it is told to.

#include "secure/channel.hpp"

namespace lockstep::net::test {

template <class Channel>
struct WireEnd {
    WireEnd(Channel own, Time now) : channel(std::move(own)), link(now) {
        for (const detail::Lane lane : detail::all_lanes) link.set_limit(lane, 1 << 20);
    }

    void receive(Time now, ByteView datagram) {
        std::optional<Bytes> plain;
        if constexpr (std::is_same_v<Channel, detail::ServerChannel>) {
            plain = channel.receive(datagram, [] { return true; });
        } else {
            plain = channel.receive(datagram);
        }
        if (plain) link.receive(now, *plain);
    }
    std::vector<Bytes> flush(Time now) { return channel.flush(now, link); }

    Channel channel;
    detail::Link link;
};

}  // namespace lockstep::net::test
