#include <algorithm>

#include <fmt/format.h>

#include "server/core.hpp"

namespace lockstep::net {

using detail::Lane;
using detail::Peer;
using namespace std::chrono_literals;

ServerOutput Server::Core::update(Time now) {
    // Time for which the server itself was held up is nobody's fault.
    const Time elapsed = std::min<Time>(now - updated_.value_or(now), 250ms);
    updated_ = now;
    drop_the_overdue(now);
    if (!started) start_if_ready(now);
    if (started) {
        run_ticks(now);
        charge_stalls(now, elapsed);
        judge(now);
        supply_states(now);
    }
    if (ending) wind_up(now);

    ServerOutput output;
    for (auto& [id, peer] : peers) speak(now, peer, output);
    roster_changed_ = false;
    for (const PeerId id : output.closed) peers.erase(id);
    log.trim();
    output.events.swap(events_);
    return output;
}

void Server::Core::drop_the_overdue(Time now) {
    const auto seconds = [](Time time) { return std::chrono::duration<double>(time).count(); };
    const double timeout = seconds(options.timeout);
    for (auto& [id, peer] : peers) {
        if (peer.own || peer.phase == Peer::Phase::closing) continue;
        if (peer.phase == Peer::Phase::handshake) {
            if (now - peer.since > options.timeout)
                drop(now, peer,
                     {EndReason::lost, fmt::format("its handshake took more than {:g} s", timeout)});
        } else if (now - peer.link.last_heard() > options.timeout) {
            drop(now, peer, {EndReason::lost, fmt::format("nothing was heard from it for {:g} s", timeout)});
        } else if (std::min({peer.next_frame, peer.next_hash, arbiter_.unchecked(id).value_or(log.first())}) <
                       log.first() ||
                   peer.link.clogged() ||
                   peer.link.backlog(Lane::urgent) + peer.link.backlog(Lane::steady) > (2U << 20)) {
            drop(now, peer, {EndReason::unavailable, "it has fallen too far behind the match"});
        }
    }
    for (const PeerId id : arbiter_.silent_since(now - 6 * options.timeout)) {
        if (Peer& peer = peers.at(id); !peer.own)
            drop(now, peer, {EndReason::stalled, fmt::format("it sent no hash for {:g} s", 6 * timeout)});
    }
}

void Server::Core::start_if_ready(Time now) {
    std::uint32_t players = 0;
    bool has_referee = false;
    Time slowest{};
    for (const auto& [id, peer] : peers) {
        if (!peer.in_match()) continue;
        players += peer.member.slot ? 1 : 0;
        has_referee = has_referee || peer.own;
        slowest = std::max(slowest, peer.link.path().round_trip());
    }
    const std::uint32_t wanted = start_now ? 1 : options.start_with.value_or(options.header.setup.players);
    if (ending || players < wanted || (options.refereed && !has_referee)) return;

    started = true;
    sequencer.start(now + 3 * std::min<Time>(slowest, 1s) + 250ms);
    for (auto& [id, peer] : peers) {
        if (!peer.in_match()) continue;
        if (peer.member.slot) sequencer.seat(*peer.member.slot);
        peer.send(detail::Roster{members()});
        hand_state(now, peer, {.awaited = peer.member.slot.has_value()});
    }
    events_.emplace_back(MatchStarted{});
}

void Server::Core::hand_state(Time now, Peer& peer, const detail::Start& start) {
    peer.send(start);
    ++peer.starts;
    peer.enter(Peer::Phase::playing, now);
    if (peer.simulates) arbiter_.enlist(peer.id, start.tick, voice_of(peer), now);
}

void Server::Core::run_ticks(Time now) {
    const bool empty = std::ranges::none_of(
        peers, [](const auto& one) { return one.second.in_match() && one.second.member.slot; });
    if (empty && !ending && !door_.expects_anyone(now)) ending = ending_without_players();
    // The log must keep every tick that is not agreed. A client that keeps the rules has stopped long before.
    if (!ending && log.sealed() > log.agreed() + 2 * detail::buffered_ticks)
        ending = Ending{EndReason::abandoned, "nobody reports the hashes of the ticks"};
    if (empty) sequencer.set_paused(false);
    if (!ending) sequencer.advance(now, empty);
    if (!ending && log.sealed() == options.last_tick)
        ending = Ending{EndReason::finished, "the match is over"};
}

void Server::Core::charge_stalls(Time now, Time elapsed) {
    const bool stalled = !ending && sequencer.waiting() != 0 && sequencer.overdue(now) > 250ms;
    // Players stop when too many of their ticks are unconfirmed. Then whoever owes the hashes is to blame.
    const bool far_behind = log.sealed() > log.agreed() + 3s / sequencer.period();
    const std::vector<PeerId> owing = stalled && far_behind ? arbiter_.awaited() : std::vector<PeerId>{};
    for (auto& [id, peer] : peers) {
        if (!peer.in_match() || !peer.member.slot || peer.own) continue;
        const bool late = owing.empty() ? (sequencer.waiting() >> *peer.member.slot & 1) != 0
                                        : std::ranges::count(owing, id) != 0;
        peer.stall_debt =
            stalled && late ? peer.stall_debt + elapsed : std::max(peer.stall_debt - elapsed / 4, Time{});
        if (peer.stall_debt > options.timeout)
            drop(now, peer, {EndReason::stalled, "it kept the others waiting for too long"});
    }
}

void Server::Core::judge(Time now) {
    for (const auto& [id, peer] : peers) arbiter_.set_voice(id, voice_of(peer));
    for (const detail::Verdict& verdict : arbiter_.settle(now)) {
        Peer& wrong = peers.at(verdict.wrong);
        wrong.enter(Peer::Phase::accused, now);
        recovery_.open_inquiry(verdict, now);
        for (auto& [id, peer] : peers) {
            if (peer.in_match())
                peer.send(Desync{verdict.tick, wrong.member, id == wrong.id, verdict.undecided});
        }
        if (!verdict.undecided) continue;
        ending = Ending{
            EndReason::undecided,
            fmt::format("the players' hashes differ at tick {}, and none has a majority", verdict.tick)};
    }
    for (auto& closed : recovery_.close_inquiries(now)) {
        events_.emplace_back(std::move(closed.evidence));
        if (Peer* wrong = find_in_match(peers, closed.wrong); wrong != nullptr && !ending)
            restore(now, *wrong);
    }
}

void Server::Core::restore(Time now, Peer& peer) {
    constexpr std::size_t most_in_a_minute = 8;
    std::erase_if(peer.restores, [&](Time then) { return now - then > 60s; });
    if (!options.can_restore)
        return drop(now, peer, {EndReason::desynced, "its state is wrong, and the game cannot load one"});
    if (peer.restores.size() == most_in_a_minute) {
        return drop(
            now, peer,
            {EndReason::desynced,
             fmt::format("its state went wrong again after {} restores in a minute", most_in_a_minute)});
    }
    peer.restores.push_back(now);
    peer.needs_tick = log.agreed() - 1;
    peer.enter(Peer::Phase::waiting, now);
}

void Server::Core::supply_states(Time now) {
    std::vector<Peer*> needy;
    Tick tick = 0;
    for (auto& [id, peer] : peers) {
        if (peer.phase != Peer::Phase::waiting) continue;
        needy.push_back(&peer);
        tick = std::max(tick, peer.needs_tick);
    }
    if (needy.empty()) return recovery_.stop_fetching();
    auto [state, defaulter] = recovery_.fetch(tick, now);
    if (defaulter)
        drop(now, peers.at(*defaulter),
             {EndReason::misbehaved, "it did not send the state that it was asked for"});
    const bool hopeless = !arbiter_.best_witness() || (state && state->state.empty());
    const detail::Start start = state ? detail::Start{state->tick, std::move(state->state)} : detail::Start{};
    for (Peer* peer : needy) {
        if (hopeless) {
            drop(now, *peer, {EndReason::unavailable, "nobody can give it the present state"});
        } else if (state && start.tick >= peer->needs_tick) {
            hand_state(now, *peer, start);
        }
    }
}

void Server::Core::wind_up(Time now) {
    if (!ending_since_) ending_since_ = now;
    const bool all_checked = !started || ending->reason == EndReason::undecided || !arbiter_.best_witness() ||
                             arbiter_.oldest_unchecked() > log.sealed();
    const bool out_of_time = now - *ending_since_ > options.timeout;
    if (recovery_.oldest_inquiry() || (!all_checked && !out_of_time)) return;
    if (!all_checked && log.agreed() <= log.sealed()) {
        // The others can agree on the last ticks once the silent are gone.
        for (const PeerId id : arbiter_.awaited()) {
            if (Peer& peer = peers.at(id); !peer.own)
                return drop(now, peer, {EndReason::stalled, "it did not send its last hashes"});
        }
    }
    for (auto& [id, peer] : peers) {
        if (peer.phase == Peer::Phase::handshake)
            drop(now, peer, {EndReason::unavailable, "the match is over"});
        if (!peer.in_match()) continue;
        stream_log(peer, log, log.agreed(), now, true);
        const bool streamed = peer.next_frame == log.sealed() && peer.next_hash == log.agreed();
        if (!streamed && !out_of_time) continue;
        const bool has_ticks = streamed && peer.starts != 0 && log.agreed() != 0;
        peer.send(detail::End{*ending, has_ticks ? std::optional(log.agreed() - 1) : std::nullopt});
        peer.enter(Peer::Phase::closing, now);
    }
}

void Server::Core::speak(Time now, Peer& peer, ServerOutput& output) {
    if (peer.in_match() && roster_changed_) peer.send(detail::Roster{members()});
    if (peer.in_match() && started) {
        const Tick evidence_from =
            std::min(arbiter_.oldest_unchecked(), recovery_.oldest_inquiry().value_or(log.agreed()));
        stream_log(peer, log, evidence_from, now, ending.has_value());
        if (peer.schedule_revision != sequencer.revision()) {
            detail::Schedule schedule = sequencer.schedule();
            schedule.due_us -= peer.link.origin().count();
            schedule.wishes = peer.wishes;
            peer.send(schedule);
            peer.schedule_revision = sequencer.revision();
        }
    }
    if (!peer.deaf) {
        for (Bytes& bytes : peer.link.flush(now)) output.datagrams.push_back({peer.id, std::move(bytes)});
    }
    if (peer.phase != Peer::Phase::closing) return;
    const bool drained =
        std::ranges::all_of(detail::all_lanes, [&](Lane lane) { return peer.link.backlog(lane) == 0; });
    // Only the end of the match is worth a long wait, since the client's replay depends on it.
    const Time patience = ending ? options.timeout : std::min<Time>(options.timeout, 2s);
    if (peer.deaf || drained || now - peer.since > patience) {
        arbiter_.dismiss(peer.id);
        output.closed.push_back(peer.id);
    }
}

}  // namespace lockstep::net
