#include <chrono>
#include <optional>
#include <set>

#include <lockstep/net/host.hpp>
#ifdef LOCKSTEP_WITH_ENET
#include <lockstep/net/enet/connection.hpp>
#include <lockstep/net/enet/listener.hpp>
#endif

#include "game.hpp"

namespace lockstep::c {
namespace {

/// One machine's part in a network match. A subclass is the host or a client, on ENet or the caller's
/// transport.
class Session : public Object {
public:
    static constexpr const char* kind = "session";

    Session(const GameObject& game, const lockstep_session_options& options) : options_(options) {
        busy = game.busy;
        if ((options.address == nullptr) == (options.send == nullptr))
            throw Error("a session needs either an `address` or a `send` function");
        if (options.predict && game.keyframe_ticks == 0)
            throw Error("prediction needs a game that can load its state");
        if (options.guess != nullptr && !options.predict) throw Error("`guess` needs `predict`");
        if (options.spectate && options.local_players > 1) throw Error("a spectator has no `local_players`");
#ifndef LOCKSTEP_WITH_ENET
        if (options.address != nullptr)
            throw Error("this library was built without ENet, so it needs a `send` function");
#endif
    }

    virtual net::Match& match() = 0;
    virtual void leave() = 0;
    virtual void pause(bool paused) { match().set_paused(paused); }
    virtual void connected(net::PeerId peer) = 0;
    void receive(net::PeerId peer, ByteView datagram) {
        received(peer, datagram);
        state_.bytes_received += datagram.size();
    }
    virtual void disconnected(net::PeerId peer) = 0;

    void expect_own_transport() const {
        if (options_.send == nullptr) throw Error("this session runs over ENet, and not your own transport");
    }

    void add_command(ByteView bytes) { commands_.add_command(0, bytes); }

    const lockstep_session_state* update(std::chrono::milliseconds wait) {
        if (failed_) throw Error("this session has failed, and can only be closed");
        failed_ = true;
        state_.over = exchange(wait);
        net::Match& own = match();
        const Simulation* shown = own.simulation();
        // The game draws from its own state, which another of its matches may have had last.
        if (shown != nullptr) shown->validate();
        failed_ = false;

        const net::Time time = now();
        const net::MatchStatistics counts = own.statistics();
        const net::ClientStatus status = status_at(time);
        ending_ = own.ending() ? own.ending()->text : "";
        state_.playing = shown != nullptr;
        state_.paused = status.paused;
        state_.failed = own.ending() && (state_.over || !own.can_reconnect()) &&
                        !net::ended_in_order(own.ending()->reason);
        state_.ending = ending_.c_str();
        state_.tick = shown != nullptr ? shown->tick() : 0;
        state_.blend = shown != nullptr ? own.blend(time) : 0;
        state_.confirmed_tick = counts.confirmed_tick.value_or(0);
        state_.confirmed_hash = counts.confirmed_hash;
        state_.desyncs = counts.desyncs;
        state_.round_trip_ms = static_cast<std::uint32_t>(status.round_trip / std::chrono::milliseconds(1));
        state_.rollbacks = counts.rollbacks;
        state_.reconnecting = own.reconnecting();
        reason_ = own.ending() ? to_text(own.ending()->reason) : "";
        state_.reason = reason_.c_str();
        state_.waiting_for = 0;
        for (const net::Member& late : status.waiting_for) state_.waiting_for |= 1U << late.slot.value_or(0);
        state_.silence_ms = static_cast<std::uint32_t>(status.silence / std::chrono::milliseconds(1));
        state_.slot_count = static_cast<std::uint32_t>(slots_.size());
        state_.slots = slots_.data();
        state_.write_error = write_error_.c_str();
        state_.jitter_ms = std::chrono::duration<float, std::milli>(status.jitter).count();
        state_.loss = static_cast<float>(status.loss);
        state_.input_delay = status.input_delay + counts.held_back_ticks;
        state_.predicted_ticks = counts.predicted_ticks;
        state_.rollback_depth = counts.rollback_depth;
        state_.steps = counts.steps;
        state_.stalled_ticks = counts.stalled_ticks;
        state_.replaced_inputs = counts.replaced_inputs;
        return &state_;
    }

    void close() override {
        if (!state_.over) hang_up();
        match().close();
    }

protected:
    virtual void received(net::PeerId peer, ByteView datagram) = 0;
    virtual net::ClientStatus status_at(net::Time time) { return match().client().status(time); }
    /// Only over ENet, since by now the caller's own transport may be gone.
    virtual void hang_up() = 0;
    /// Returns whether it is over.
    virtual bool exchange(net::Time wait) = 0;

    net::Time now() {
        if (options_.clock == nullptr)
            return last_time_ = std::chrono::duration_cast<net::Time>(
                       std::chrono::steady_clock::now().time_since_epoch());
        net::Time time{};
        call_back(nullptr, [&] { time = net::Time(options_.clock(options_.user)); });
        return last_time_ = time;
    }

    void count(const net::Traffic& total) {
        state_.bytes_sent = total.bytes_sent;
        state_.bytes_received = total.bytes_received;
    }

    void send(net::PeerId peer, ByteView datagram) {
        state_.bytes_sent += datagram.size();
        call_back(nullptr, options_.send, options_.user, peer, datagram.data(), datagram.size());
    }

    net::MatchOptions match_options(const GameObject& game) {
        net::MatchOptions match{.name = text_of(options_.name),
                                .role = options_.spectate ? net::Role::spectator : net::Role::player,
                                .mode = options_.predict ? net::Mode::predict : net::Mode::lockstep,
                                .password = text_of(options_.password),
                                .recording = {.keyframe_interval_ticks = game.keyframe_ticks}};
        if (options_.timeout_ms != 0) match.timeout = std::chrono::milliseconds(options_.timeout_ms);
        if (options_.record_to != nullptr) match.record_to = recording_path(options_.record_to);
        if (options_.ticket_file != nullptr) match.ticket_file = path_of(options_.ticket_file);
        match.players = std::max(options_.local_players, 1U);
        match.input_delay = options_.input_delay;
        if (options_.max_prediction != 0) match.max_prediction = options_.max_prediction;
        if (options_.guess != nullptr) {
            match.guess = [this](const net::GuessRequest& request, TickInput& input) {
                call_back(nullptr, options_.guess, options_.user, request.tick, request.slot, request.age,
                          input.values(0).data());
            };
        }
        match.on_write_error = [this](const Error& error) { write_error_ = error.what(); };
        match.on_welcome = [this](const net::Welcomed& welcomed) {
            slots_ = this->match().client().slots();
            if (welcomed.ticket) state_.slot = static_cast<std::int32_t>(welcomed.ticket->slot);
        };
        match.input = [this](const net::InputRequest& request, TickInput& input) {
            // A bot looks at the game's own state.
            if (request.simulation != nullptr) request.simulation->validate();
            if (options_.input != nullptr)
                call_back(nullptr, options_.input, options_.user, request.tick, request.slot,
                          input.values(0).data());
            for (std::uint32_t i = 0; i < commands_.command_count(); ++i)
                input.add_command(0, commands_.command(i).bytes);
            commands_.clear_commands();
        };
        // Someone watches, so ticks are paced and not played as they come.
        match.on_scene = [](const Scene&, net::SceneKind) {};
        return match;
    }

    /// Its texts are the caller's, and only for the constructors.
    lockstep_session_options options_;
    lockstep_session_state state_{.slot = -1};
    net::Time last_time_{};

private:
    TickInput commands_{1, {}};
    std::string ending_;
    std::string reason_;
    std::string write_error_;
    std::vector<std::uint32_t> slots_;
    bool failed_ = false;
};

class HostSession final : public Session {
public:
    HostSession(const GameObject& game, const Setup& setup, const lockstep_session_options& options)
        : Session(game, options), host_(game.callbacks.game(), host_options(game, setup), now()) {
#ifdef LOCKSTEP_WITH_ENET
        if (options.address != nullptr)
            state_.port = listener_.emplace(net::enet::parse_address(options.address, true)).address().port;
#endif
    }

    net::Match& match() override { return host_.own(); }
    void leave() override { host_.server().finish(); }
    void pause(bool paused) override { host_.server().set_paused(paused); }

    void connected(net::PeerId peer) override {
        if (!known_.insert(checked(peer)).second)
            throw Error("peer " + std::to_string(peer) +
                        " has connected before; give each connection a new number");

        host_.server().connect(now(), peer);
    }
    void received(net::PeerId peer, ByteView datagram) override {
        host_.server().receive(now(), checked(peer), datagram);
    }
    void disconnected(net::PeerId peer) override { host_.server().disconnect(now(), checked(peer)); }

private:
    static net::PeerId checked(net::PeerId peer) {
        if (peer == net::Host::own_peer) throw Error("a host numbers its peers from 1");
        return peer;
    }

    net::HostOptions host_options(const GameObject& game, const Setup& setup) {
        if (options_.password != nullptr && *options_.password == '\0')
            throw Error("the password is empty; for a match that anyone may join, leave it NULL");
        // One at a time: GCC 12 destroys the members of a nested aggregate twice if a later one throws.
        net::HostOptions host;
        host.server.header = make_header(game.callbacks.game().info, setup);
        host.own = match_options(game);
        if (host.own.name.empty()) host.own.name = "host";
        host.server.password = host.own.password;
        host.server.timeout = host.own.timeout;
        if (options_.has_deadline) host.server.deadline = std::chrono::milliseconds(options_.deadline_ms);
        if (!options_.has_deadline && options_.deadline_ms != 0)
            throw Error("`deadline_ms` needs `has_deadline`");
        if (options_.grace_ms != 0) host.server.grace = std::chrono::milliseconds(options_.grace_ms);
        host.server.speed = std::max(options_.speed, 1U);
        if (options_.start_with != 0) host.server.start_with = options_.start_with;
        if (options_.last_tick != 0) host.server.last_tick = options_.last_tick;
        return host;
    }

    net::ClientStatus status_at(net::Time time) override { return host_.status(time); }

    void hang_up() override {
#ifdef LOCKSTEP_WITH_ENET
        if (listener_) listener_->send(host_.server().hang_up(last_time_));
#endif
    }

    bool exchange([[maybe_unused]] net::Time wait) override {
#ifdef LOCKSTEP_WITH_ENET
        if (listener_) {
            listener_->wait(wait);
            listener_->deliver(host_.server(), now());
            listener_->send(host_.update(now()));
            count(listener_->traffic());
            return host_.closed();
        }
#endif
        const net::ServerOutput output = host_.update(now());
        for (const net::Datagram& one : output.datagrams) send(one.peer, one.bytes);
        for (const net::PeerId peer : output.closed) {
            if (options_.hang_up != nullptr) call_back(nullptr, options_.hang_up, options_.user, peer);
        }
        return host_.closed();
    }

    net::Host host_;
    std::set<net::PeerId> known_;
#ifdef LOCKSTEP_WITH_ENET
    std::optional<net::enet::Listener> listener_;
#endif
};

class ClientSession final : public Session {
public:
    ClientSession(const GameObject& game, const lockstep_session_options& options)
        : Session(game, options), match_(game.callbacks.game(), match_options(game), now()) {
#ifdef LOCKSTEP_WITH_ENET
        if (options.address != nullptr)
            connection_.emplace(net::enet::parse_address(options.address), now(),
                                match_options(game).timeout);
#endif
    }

    net::Match& match() override { return match_; }

    void leave() override { match_.leave(); }

    void connected(net::PeerId /*peer*/) override {
        if (!match_.can_reconnect())
            throw Error("a client is told of a connection only to go on after it has lost one");
        match_.reconnect(now());
    }
    void received(net::PeerId /*peer*/, ByteView datagram) override { match_.receive(now(), datagram); }
    void disconnected(net::PeerId /*peer*/) override { match_.disconnect(); }

private:
    void hang_up() override {
#ifdef LOCKSTEP_WITH_ENET
        if (connection_) connection_->send(match_.hang_up(last_time_));
#endif
    }

    bool exchange([[maybe_unused]] net::Time wait) override {
#ifdef LOCKSTEP_WITH_ENET
        if (connection_) {
            connection_->wait(wait);
            const bool open = connection_->update(match_, now());
            count(connection_->traffic());
            return !open;
        }
#endif
        for (const Bytes& datagram : match_.update(now())) send(0, datagram);
        return match_.closed();
    }

#ifdef LOCKSTEP_WITH_ENET
    std::optional<net::enet::Connection> connection_;
#endif
    net::Match match_;
};

lockstep_session_options session_options(const lockstep_session_options* options) {
    return read_struct(required(options, "options"), "lockstep_session_options");
}

template <class Action>
lockstep_status tell_of_transport(const char* function, lockstep_session* session, const Action& action) {
    return guarded(function, [&] {
        const Use<Session> used(session);
        used->expect_own_transport();
        action(*used);
    });
}

}  // namespace
}  // namespace lockstep::c

using namespace lockstep::c;

lockstep_session* lockstep_host(lockstep_game* game, const lockstep_setup* setup,
                                const lockstep_session_options* options) {
    return guarded(__func__, [&] {
        const Use<GameObject> used(game);
        return static_cast<lockstep_session*>(add_handle(
            std::make_shared<HostSession>(*used, used->setup_from(setup), session_options(options))));
    });
}

lockstep_session* lockstep_join(lockstep_game* game, const lockstep_session_options* options) {
    return guarded(__func__, [&] {
        return static_cast<lockstep_session*>(
            add_handle(std::make_shared<ClientSession>(*Use<GameObject>(game), session_options(options))));
    });
}

const lockstep_session_state* lockstep_update(lockstep_session* session, uint32_t wait_ms) {
    return guarded(__func__,
                   [&] { return Use<Session>(session)->update(std::chrono::milliseconds(wait_ms)); });
}

lockstep_status lockstep_add_command(lockstep_session* session, const void* bytes, size_t count) {
    return guarded(__func__, [&] { object_of<Session>(session)->add_command(bytes_of(bytes, count)); });
}

lockstep_status lockstep_set_input_delay(lockstep_session* session, uint32_t ticks) {
    return guarded(__func__, [&] { Use<Session>(session)->match().set_input_delay(ticks); });
}

lockstep_status lockstep_pause(lockstep_session* session, bool paused) {
    return guarded(__func__, [&] { Use<Session>(session)->pause(paused); });
}

lockstep_status lockstep_leave(lockstep_session* session) {
    return guarded(__func__, [&] { Use<Session>(session)->leave(); });
}

lockstep_status lockstep_connected(lockstep_session* session, uint64_t peer) {
    return tell_of_transport(__func__, session, [&](Session& it) { it.connected(peer); });
}

lockstep_status lockstep_received(lockstep_session* session, uint64_t peer, const void* bytes, size_t count) {
    return tell_of_transport(__func__, session,
                             [&](Session& it) { it.receive(peer, bytes_of(bytes, count)); });
}

lockstep_status lockstep_disconnected(lockstep_session* session, uint64_t peer) {
    return tell_of_transport(__func__, session, [&](Session& it) { it.disconnected(peer); });
}
