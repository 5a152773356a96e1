#include <algorithm>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "server/core.hpp"

namespace lockstep::net {

using detail::Lane;
using detail::Peer;

void Server::Core::connect(Time now, PeerId id, bool own) {
    const auto [place, added] = peers.try_emplace(id, id, now);
    LOCKSTEP_ASSERT(added, "that peer is already connected");
    Peer& peer = place->second;
    peer.own = own;
    peer.allowance = 1000;
    peer.challenge = door_.new_challenge();
    peer.link.set_interval(sequencer.period() / 2);
    peer.link.set_limit(Lane::urgent, limits::input_bytes + 64);
    peer.link.set_limit(Lane::steady, limits::handshake_bytes);
    peer.send(detail::Challenge{.challenge = peer.challenge, .game = options.header.game});

    std::vector<Peer*> outside;
    for (auto& [other_id, other] : peers) {
        if (!other.in_match() && !other.deaf && !other.own && other.starts == 0) outside.push_back(&other);
    }
    if (outside.size() <= limits::handshakes) return;
    Peer& oldest = **std::ranges::min_element(outside, {}, &Peer::since);
    drop(now, oldest, {EndReason::full, "too many connections are at their handshake"});
    oldest.deaf = true;
}

void Server::Core::receive(Time now, PeerId id, ByteView datagram) {
    const auto found = peers.find(id);
    if (found == peers.end() || found->second.deaf) return;
    Peer& peer = found->second;
    try {
        charge_datagram(peer, now, sequencer.period());
        peer.link.receive(now, datagram);
        read_messages(now, peer);
    } catch (const Error& error) {
        if (peer.phase == Peer::Phase::closing && now > peer.since) peer.deaf = true;
        drop(now, peer, {EndReason::misbehaved, error.what()});
    }
}

void Server::Core::read_messages(Time now, Peer& peer) {
    // Hashes come first, so that a goodbye does not hide the last of them.
    for (const Lane lane : {Lane::steady, Lane::bulk, Lane::urgent}) {
        while (peer.phase != Peer::Phase::closing) {
            const auto bytes = peer.link.next(lane);
            if (!bytes) break;
            if (const auto theirs = detail::foreign_protocol(*bytes)) {
                drop(now, peer,
                     {EndReason::wrong_protocol,
                      fmt::format("the server speaks protocol {}, not {}", protocol_version, *theirs)});
            } else {
                detail::Upward message = detail::decode_upward(*bytes);
                detail::expect_lane(message, lane);
                handle(now, peer, std::move(message));
            }
        }
    }
}

void Server::Core::handle(Time now, Peer& peer, detail::Upward message) {
    using namespace detail;
    if (const auto* bye = std::get_if<Bye>(&message)) {
        const bool gave_up = bye->complaint.has_value();
        return drop(now, peer,
                    gave_up ? Ending{EndReason::lost, "it gave up: " + bye->complaint->text.substr(0, 200)}
                            : Ending{EndReason::left, "it left"});
    }
    const auto* join = std::get_if<Join>(&message);
    if ((join != nullptr) != (peer.phase == Peer::Phase::handshake))
        throw Error("its handshake is out of order");
    if (join != nullptr) return admit(now, peer, *join);
    if (auto* state = std::get_if<State>(&message)) return recovery_.take_state(peer, std::move(*state));
    if (const auto* own = std::get_if<OwnHash>(&message)) {
        if (own->starts != static_cast<std::uint8_t>(peer.starts)) return;
        recovery_.note_hash(peer.id, own->hash);
        return arbiter_.report(peer.id, own->hash, now);
    }
    if (const auto* wish = std::get_if<PauseWish>(&message)) {
        if (peer.own || (peer.member.slot && options.players_may_pause)) sequencer.set_paused(wish->paused);
        ++peer.wishes;
        peer.schedule_revision = 0;
        return;
    }
    if (!peer.member.slot) throw Error("it sent input, and is not a player");
    if (peer.starts == 0) throw Error("it sent input before it had a state");
    if (const auto* from = std::get_if<FramesFrom>(&message))
        return sequencer.begin_input(*peer.member.slot, from->tick);
    sequencer.add_input(*peer.member.slot, std::get<Frame>(message).changes);
}

std::optional<Ending> Server::Core::aim_streams(Peer& peer, const detail::Join& join) const {
    const Tick present = std::max<Tick>(log.agreed(), 1) - 1;
    const auto source = arbiter_.best_witness();
    const bool from_snapshot = options.can_restore && source && present != 0;
    peer.needs_tick = from_snapshot ? present : 0;
    const Tick from = std::min(peer.needs_tick, join.resume_after.value_or(present));
    if (join.resume_after > present)
        return Ending{EndReason::unavailable, "the server has not come as far as that tick"};
    if (from < log.first())
        return Ending{EndReason::unavailable,
                      fmt::format("the server no longer has tick {} of the match", from)};
    peer.next_frame = peer.next_hash = from - from % detail::key_frame_ticks;
    return std::nullopt;
}

void Server::Core::admit(Time now, Peer& peer, const detail::Join& join) {
    peer.member.name = join.name.substr(0, limits::name_bytes);
    if (auto refusal = door_.refusal(peer, join)) return drop(now, peer, std::move(*refusal));
    if (ending) return drop(now, peer, {EndReason::unavailable, "the match is over"});
    for (auto& [id, other] : peers) {
        if (join.ticket && other.in_match() && other.member.slot == join.ticket->slot)
            drop(now, other, {EndReason::replaced, "another connection has shown this slot's ticket"});
    }
    if (auto refusal = aim_streams(peer, join)) return drop(now, peer, std::move(*refusal));

    std::optional<Ticket> ticket;
    if (join.role == Role::player) {
        ticket = door_.take_slot(join, now);
        if (!ticket) return drop(now, peer, {EndReason::full, "every slot is taken"});
        peer.member.slot = ticket->slot;
    } else if (!peer.own && std::ranges::count_if(peers, [](const auto& other) {
                                return other.second.in_match() && !other.second.member.slot &&
                                       !other.second.own;
                            }) >= std::int64_t{options.max_spectators}) {
        return drop(now, peer, {EndReason::full, "there is no room for another spectator"});
    }
    door_.adopt_fields(join);
    peer.simulates = join.simulates;
    peer.wants_scenes = join.wants_scenes;
    peer.enter(Peer::Phase::waiting, now);

    detail::Welcome welcome{
        options.header,          ticket,          static_cast<std::uint32_t>(sequencer.period().count()),
        options.last_tick,       peer.next_frame, peer.needs_tick,
        options.header.revisions};
    peer.send(welcome);
    peer.send(detail::Roster{members()});
    roster_changed_ = true;
    events_.emplace_back(PeerJoined{peer.id, peer.member, join.ticket.has_value()});
    if (started && peer.needs_tick == 0) hand_state(now, peer, {});
}

void Server::Core::drop(Time now, Peer& peer, Ending why) {
    if (peer.phase == Peer::Phase::closing) return;
    const bool refused = !peer.in_match();
    if (!refused) roster_changed_ = true;
    if (const auto slot = peer.member.slot) {
        sequencer.vacate(*slot);
        last_player_left_ = why.reason == EndReason::left;
        const bool for_good = why.reason == EndReason::left || why.reason == EndReason::kicked ||
                              why.reason == EndReason::misbehaved;
        if (for_good) {
            door_.free_slot(*slot);
        } else {
            door_.keep_slot(*slot, started ? now + options.grace : now);
        }
    }
    if (peer.own && options.refereed && !ending) ending = Ending{EndReason::abandoned, "the host has left"};
    arbiter_.dismiss(peer.id);
    peer.enter(Peer::Phase::closing, now);
    peer.send(detail::End{why});
    events_.emplace_back(PeerGone{peer.id, peer.member, std::move(why), log.sealed(), refused});
}

Ending Server::Core::ending_without_players() const {
    if (options.last_tick) {
        return {EndReason::abandoned,
                fmt::format("no player is left at tick {} of {}", log.sealed(), *options.last_tick)};
    }
    if (last_player_left_) return {EndReason::finished, "no player is left"};
    return {EndReason::abandoned, "no player is left, since the last one was lost or dropped"};
}

std::vector<Member> Server::Core::members() const {
    std::vector<Member> all;
    for (const auto& [id, peer] : peers) {
        if (peer.in_match() && (peer.member.slot || !peer.own)) all.push_back(peer.member);
    }
    return all;
}

detail::Arbiter::Voice Server::Core::voice_of(const Peer& peer) const {
    using Voice = detail::Arbiter::Voice;
    if (options.refereed) return peer.own ? Voice::required : Voice::none;
    if (!peer.member.slot) return Voice::none;
    return sequencer.seated(*peer.member.slot) ? Voice::required : Voice::optional;
}

}  // namespace lockstep::net
