#pragma once

/// How a `RemoteSimulation` makes a request and takes its reply.

#include "remote_simulation.hpp"

namespace lockstep::detail {

/// Runs `action`, and gives a failure of the link its tick.
template <class Action>
auto RemoteSimulation::linked(Action action) const {
    try {
        return action();
    } catch (const LinkFailure& failure) {
        if (!failure_) failure_.emplace(tick_, failure.what(), failure.hung(), failure.signal(), where_);
        throw ChildFailure(*failure_);
    }
}

/// An `Error` from `check` is the child's fault.
template <class Check>
void RemoteSimulation::expect_sense(Check check) const {
    try {
        check();
    } catch (const Error& error) {
        linked([&] { link_->fail_on_nonsense(error.what()); });
    }
}

template <class... Parts>
void RemoteSimulation::ask(protocol::Message kind, const Parts&... parts) const {
    if (!queued_.empty()) throw Error("the game has run ahead, so this tick's state is no longer at hand");
    skip_violations();
    hash_.reset();
    where_ = where_is(kind);
    linked([&] { link_->send(kind, parts...); });
}

template <class... Parts>
void RemoteSimulation::decode(const protocol::Frame& reply, Parts&... parts) const {
    if (reply.kind == protocol::Message::clone_ended) throw Error("a copy of its process crashed or hung");
    if (reply.kind == protocol::Message::error) {
        std::string message;
        expect_sense([&] { protocol::read_payload(reply.payload, message); });
        throw Error(message);
    }
    expect_sense([&] {
        if (reply.kind != protocol::Message::done) throw Error("it reports a system outside a trace");
        protocol::read_payload(reply.payload, parts...);
    });
}

template <class... Parts>
void RemoteSimulation::await(Parts&... parts) const {
    decode(linked([&] { return link_->receive(); }), parts...);
}

}  // namespace lockstep::detail
