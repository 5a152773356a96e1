#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/net/server.hpp>
#include <lockstep/sim/base/error.hpp>

#include "server/admission.hpp"
#include "server/hash_consensus.hpp"
#include "server/peer.hpp"
#include "server/sequencer.hpp"
#include "server/snapshot_fetcher.hpp"
#include "server/tick_log.hpp"
#include "wire/input_codec.hpp"

namespace lockstep::net {

using detail::Lane;
using detail::Peer;
using namespace std::chrono_literals;

namespace {

/// A player is charged for a stall only once the tick is this late, so that a lost packet costs nothing.
constexpr Time stall_grace = 250ms;
/// How long, in timeouts, a client may owe a hash. It is generous, since one that is loading a snapshot
/// reports none.
constexpr int hash_timeouts = 6;
/// A peer that leaves this much of the urgent and steady lanes unacknowledged has stopped reading them:
/// `stream_log` fills each only to 64 KiB.
constexpr std::size_t most_unread_bytes = 2U << 20;

ServerOptions checked_options(ServerOptions options) {
    options.header.check();
    LOCKSTEP_ASSERT(options.header.first_tick == 0 && !options.header.from_snapshot,
                    "a match starts on tick 0");
    const std::uint32_t slots = options.header.setup.players;
    if (slots > limits::players)
        throw Error(fmt::format("a network match has at most {} players, not {}", limits::players, slots));
    if (options.start_with && (*options.start_with == 0 || *options.start_with > slots))
        throw Error(
            fmt::format("a match of {} slots cannot start with {} players", slots, *options.start_with));
    if (options.max_spectators > limits::spectators)
        throw Error(fmt::format("a match has at most {} spectators", limits::spectators));
    if (options.speed == 0) throw Error("the speed of a match is at least 1");
    detail::check_timeout(options.timeout);
    if (options.grace < Time{} || options.grace > std::chrono::hours(24))
        throw Error("a lost player's slot is kept for at most a day");
    if (options.deadline && (*options.deadline < Time{} || *options.deadline >= options.timeout))
        throw Error("a deadline is at least 0, and less than the timeout");
    return options;
}

}  // namespace

/// Joins the server's parts. `Admission` lets a peer in, `Sequencer` turns the players' input into ticks,
/// `HashConsensus` agrees on their hashes, and both write to the `TickLog`, which is streamed to every peer.
/// `SnapshotFetcher` gets states for those who join late or go wrong.
///
/// `connect` and `receive` deal with what peers say, and `update` with what the passing of time brings.
class Server::Core {
public:
    explicit Core(ServerOptions chosen) : options(checked_options(std::move(chosen))) {}

    void connect(Time now, PeerId id, bool own);
    void receive(Time now, PeerId id, ByteView datagram);
    /// Takes `peer` out of the match, and tells it why.
    void drop(Time now, Peer& peer, Ending why);
    /// Does all that is due, but sends nothing.
    void advance(Time now);
    ServerOutput flush(Time now);
    void flush_peer(Time now, Peer& peer, ServerOutput& output);
    std::vector<Member> members() const;

    ServerOptions options;
    detail::Peers peers;
    detail::TickLog log{options.log_bytes};
    detail::Sequencer sequencer{options, log};
    bool start_now = false;
    bool started = false;
    std::optional<Ending> ending;

private:
    Ending ending_without_players() const;
    void read_messages(Time now, Peer& peer);
    void handle(Time now, Peer& peer, detail::ClientMessage message);
    void admit(Time now, Peer& peer, const detail::Join& join);
    std::optional<Ending> choose_stream_start(Peer& peer, const detail::Join& join) const;
    detail::HashConsensus::Vote vote_of(const Peer& peer) const;

    void start_if_ready(Time now);
    void send_start(Time now, Peer& peer, const detail::Start& start);
    void share_lead();
    void run_ticks(Time now);
    void charge_stalls(Time now, Time elapsed);
    void judge(Time now);
    void restore(Time now, Peer& peer);
    void supply_states(Time now);
    void drop_timed_out(Time now);
    void finish_match(Time now);

    detail::Admission admission_{options};
    detail::HashConsensus consensus_{log};
    detail::SnapshotFetcher snapshots_{peers, consensus_, options.timeout};
    std::vector<ServerEvent> events_;
    std::optional<Time> updated_;
    std::optional<Time> ending_since_;
    bool roster_changed_ = false;
    /// Whether the player who went last did so of their own accord.
    bool last_player_left_ = false;
};

void Server::Core::connect(Time now, PeerId id, bool own) {
    const auto [place, added] = peers.try_emplace(id, id, options, now);
    LOCKSTEP_ASSERT(added, "that peer is already connected");
    Peer& peer = place->second;
    peer.own = own;
    // Enough for the datagrams of the largest handshake, before the bucket has had time to fill.
    peer.packet_tokens = 1000;
    peer.link.set_interval(sequencer.period() / 2);
    peer.link.set_limit(Lane::urgent, limits::input_bytes + detail::message_overhead_bytes);
    peer.link.set_limit(Lane::steady, limits::handshake_bytes);

    // Connections that never finish their handshake must not keep a real player out, so the oldest makes way.
    std::vector<Peer*> outside;
    for (auto& [other_id, other] : peers) {
        if (!other.in_match() && !other.disconnected && !other.own && other.starts == 0)
            outside.push_back(&other);
    }
    if (outside.size() <= limits::handshakes) return;
    // Forged addresses come cheaply, so those that have shown nothing may push out only half of the others.
    const auto reachable = [](const Peer* one) { return one->channel.is_reachable(); };
    if (std::cmp_less(std::ranges::count_if(outside, reachable), limits::handshakes / 2))
        std::erase_if(outside, reachable);
    Peer& oldest = **std::ranges::min_element(outside, {}, &Peer::since);
    drop(now, oldest, {EndReason::full, "too many connections are at their handshake"});
    oldest.disconnected = true;
}

void Server::Core::receive(Time now, PeerId id, ByteView datagram) {
    const auto found = peers.find(id);
    if (found == peers.end() || found->second.disconnected) return;
    Peer& peer = found->second;
    const auto plain =
        peer.channel.receive(datagram, [&] { return peer.own || admission_.may_shake_hands(now); });
    if (const auto& failure = peer.channel.failure()) {
        drop(now, peer, *failure);
        peer.disconnected = true;
    }
    // Only what is authentic counts against a peer, or anyone could get it dropped.
    if (!plain) return;
    try {
        charge_datagram(peer, now, sequencer.period());
        peer.link.receive(now, *plain);
        read_messages(now, peer);
    } catch (const Error& error) {
        if (peer.phase == Peer::Phase::closing && now > peer.since) peer.disconnected = true;
        drop(now, peer, {EndReason::misbehaved, error.what()});
    }
}

void Server::Core::read_messages(Time now, Peer& peer) {
    // Hashes come first, so that a goodbye does not hide the last of them.
    for (const Lane lane : {Lane::steady, Lane::bulk, Lane::urgent}) {
        while (peer.phase != Peer::Phase::closing) {
            const auto bytes = peer.link.next(lane);
            if (!bytes) break;
            detail::ClientMessage message = detail::decode_client_message(*bytes);
            detail::expect_lane(message, lane);
            handle(now, peer, std::move(message));
        }
    }
}

void Server::Core::handle(Time now, Peer& peer, detail::ClientMessage message) {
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
    if (auto* state = std::get_if<State>(&message)) return snapshots_.take_state(peer, std::move(*state));
    if (const auto* own = std::get_if<OwnHash>(&message)) {
        // Hashes of the state before a restore may still be on their way.
        if (own->starts != static_cast<std::uint8_t>(peer.starts)) return;
        snapshots_.note_hash(peer.id, own->hash);
        return consensus_.report(peer.id, own->hash, now);
    }
    if (const auto* pause = std::get_if<PauseRequest>(&message)) {
        if (peer.own || (peer.member.slot && options.players_may_pause)) sequencer.set_paused(pause->paused);
        ++peer.pause_requests;
        peer.schedule_revision = 0;
        return;
    }
    if (!peer.member.slot) throw Error("it sent input, and is not a player");
    if (const auto* lead = std::get_if<Lead>(&message)) {
        peer.lead = lead->ticks;
        return;
    }
    if (peer.starts == 0) throw Error("it sent input before it had a state");
    if (const auto* from = std::get_if<FramesFrom>(&message)) {
        for (const std::uint32_t slot : peer.slots) sequencer.begin_input(slot, from->tick);
        return;
    }
    sequencer.add_input(peer.slots[peer.turn], std::get<Frame>(message).changes);
    peer.turn = (peer.turn + 1) % peer.slots.size();
}

// A joiner starts from a snapshot of the last agreed tick if one can be had, and otherwise from tick 0. One
// that returns also needs the ticks since it left, so that its replay has no gap. The stream starts on the
// key frame before those, since frames are coded as changes.
std::optional<Ending> Server::Core::choose_stream_start(Peer& peer, const detail::Join& join) const {
    const Tick present = std::max<Tick>(log.agreed(), 1) - 1;
    const auto source = consensus_.most_trusted();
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
    if (auto refusal = admission_.refusal(peer, join)) return drop(now, peer, std::move(*refusal));
    if (ending) return drop(now, peer, {EndReason::unavailable, "the match is over"});
    const bool returned = admission_.has_ticket(peer, join);
    for (auto& [id, other] : peers) {
        if (returned && other.in_match() && std::ranges::count(other.slots, join.ticket->slot) != 0)
            drop(now, other, {EndReason::replaced, "another connection has shown this slot's ticket"});
    }
    if (auto refusal = choose_stream_start(peer, join)) return drop(now, peer, std::move(*refusal));

    std::optional<Ticket> ticket;
    if (join.role == Role::player) {
        peer.slots = admission_.take_slots(peer, join, now);
        if (peer.slots.empty()) {
            return drop(now, peer,
                        {EndReason::full, join.players == 1
                                              ? "every slot is taken"
                                              : fmt::format("fewer than {} slots are free", join.players)});
        }
        ticket = admission_.ticket_of(peer.slots.front());
        peer.member.slot = ticket->slot;
        if (options.hides_play && join.wants_scenes) {
            const detail::InputCodec codec(options.header.setup.players, options.header.controls);
            peer.blank_frame = codec.encode(codec.last());
        } else if (join.predicts) {
            peer.previews.emplace(options.header, peer.next_frame);
        }
    } else if (!peer.own && std::ranges::count_if(peers, [](const auto& other) {
                                return other.second.in_match() && !other.second.member.slot &&
                                       !other.second.own;
                            }) >= std::int64_t{options.max_spectators}) {
        return drop(now, peer, {EndReason::full, "there is no room for another spectator"});
    }
    admission_.adopt_fields(join);
    peer.simulates = join.simulates;
    peer.wants_scenes = join.wants_scenes;
    peer.enter(Peer::Phase::waiting, now);

    ReplayHeader header = options.header;
    if (peer.blank_frame) header.setup.seed = 0;
    peer.send(detail::Welcome{.header = std::move(header),
                              .ticket = ticket,
                              .period_us = static_cast<std::uint32_t>(sequencer.period().count()),
                              .last_tick = options.last_tick,
                              .streams_from = peer.next_frame,
                              .start_from = peer.needs_tick,
                              .revisions = options.header.revisions,
                              .slots = peer.slots,
                              .kept_ms = static_cast<std::uint32_t>((options.timeout + options.grace) / 1ms),
                              .commands = options.header.commands,
                              .scenes_only = peer.blank_frame.has_value()});
    peer.send(detail::Roster{members()});
    roster_changed_ = true;
    events_.emplace_back(PeerJoined{peer.id, peer.member, returned});
    if (started && peer.needs_tick == 0) send_start(now, peer, {});
}

void Server::Core::drop(Time now, Peer& peer, Ending why) {
    if (peer.phase == Peer::Phase::closing) return;
    const bool refused = !peer.in_match();
    if (!refused) roster_changed_ = true;
    for (const std::uint32_t slot : peer.slots) {
        sequencer.vacate(slot);
        last_player_left_ = why.reason == EndReason::left;
        const bool for_good = why.reason == EndReason::left || why.reason == EndReason::kicked ||
                              why.reason == EndReason::misbehaved;
        if (for_good) {
            admission_.free_slot(slot);
        } else {
            admission_.keep_slot(slot, started ? now + options.grace : now);
        }
    }
    if (peer.own && options.refereed && !ending) ending = Ending{EndReason::abandoned, "the host has left"};
    consensus_.remove_reporter(peer.id);
    peer.enter(Peer::Phase::closing, now);
    peer.send(detail::End{why});
    if (!peer.channel.is_reachable()) return;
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
        if (!peer.in_match()) continue;
        if (peer.slots.empty() && !peer.own) all.push_back(peer.member);
        for (const std::uint32_t slot : peer.slots) all.push_back({peer.member.name, slot});
    }
    return all;
}

detail::HashConsensus::Vote Server::Core::vote_of(const Peer& peer) const {
    using Vote = detail::HashConsensus::Vote;
    if (options.refereed) return peer.own ? Vote::required : Vote::none;
    if (!peer.member.slot) return Vote::none;
    return sequencer.active(*peer.member.slot) ? Vote::required : Vote::optional;
}

void Server::Core::advance(Time now) {
    // Time for which the server itself was held up is nobody's fault.
    const Time elapsed = std::min<Time>(now - updated_.value_or(now), 250ms);
    updated_ = now;
    drop_timed_out(now);
    if (!started) start_if_ready(now);
    if (started) {
        share_lead();
        run_ticks(now);
        charge_stalls(now, elapsed);
        judge(now);
        supply_states(now);
    }
    if (ending) finish_match(now);
}

ServerOutput Server::Core::flush(Time now) {
    ServerOutput output;
    for (auto& [id, peer] : peers) {
        if (peer.in_match() && roster_changed_) peer.send(detail::Roster{members()});
        flush_peer(now, peer, output);
    }
    roster_changed_ = false;
    for (const PeerId id : output.closed) peers.erase(id);
    log.trim();
    output.events.swap(events_);
    return output;
}

void Server::Core::drop_timed_out(Time now) {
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
        } else if (std::min({peer.next_frame, peer.next_hash,
                             consensus_.unchecked(id).value_or(log.first())}) < log.first() ||
                   peer.link.clogged() ||
                   peer.link.backlog(Lane::urgent) + peer.link.backlog(Lane::steady) > most_unread_bytes) {
            drop(now, peer, {EndReason::unavailable, "it has fallen too far behind the match"});
        }
    }
    for (const PeerId id : consensus_.silent_since(now - hash_timeouts * options.timeout)) {
        if (Peer& peer = peers.at(id); !peer.own)
            drop(now, peer,
                 {EndReason::stalled, fmt::format("it sent no hash for {:g} s", hash_timeouts * timeout)});
    }
}

void Server::Core::start_if_ready(Time now) {
    std::uint32_t players = 0;
    bool has_referee = false;
    Time slowest{};
    for (const auto& [id, peer] : peers) {
        if (!peer.in_match()) continue;
        players += static_cast<std::uint32_t>(peer.slots.size());
        has_referee = has_referee || peer.own;
        slowest = std::max(slowest, peer.link.path().round_trip());
    }
    const std::uint32_t wanted = start_now ? 1 : options.start_with.value_or(options.header.setup.players);
    if (ending || players < wanted || (options.refereed && !has_referee)) return;

    started = true;
    // Tick 0 is put off until the slowest peer has had time to get its `Start` and send input back. The
    // wait is of whole ticks, which keeps them in phase with the frames of a host that runs at the tick rate.
    const Time wait = 3 * std::min<Time>(slowest, 1s) + 250ms;
    sequencer.start(now + (wait / sequencer.period() + 1) * sequencer.period());
    for (auto& [id, peer] : peers) {
        if (!peer.in_match()) continue;
        for (const std::uint32_t slot : peer.slots) sequencer.activate(slot);
        peer.send(detail::Roster{members()});
        send_start(now, peer, {.awaited = peer.member.slot.has_value()});
    }
    events_.emplace_back(MatchStarted{});
}

void Server::Core::send_start(Time now, Peer& peer, const detail::Start& start) {
    peer.send(peer.blank_frame ? detail::Start{start.tick, {}, start.awaited} : start);
    ++peer.starts;
    peer.enter(Peer::Phase::playing, now);
    if (peer.simulates) consensus_.add_reporter(peer.id, start.tick, vote_of(peer), now);
}

// A player who predicts shows each tick early enough for its input to reach the server in time. Left at that,
// a distant guest would run ahead of the host and do all the rolling back. So all keep the largest lead among
// them, which has them show each tick at the same moment.
void Server::Core::share_lead() {
    // One who needs more runs further ahead alone, so that nobody can make the others' prediction deep.
    const auto most = static_cast<Tick>(250ms / sequencer.period()) + 1;
    Tick lead = 0;
    int predicting = 0;
    for (const auto& [id, peer] : peers) {
        if (!peer.in_match() || !peer.previews) continue;
        ++predicting;
        lead = std::max(lead, peer.lead);
    }
    sequencer.set_shared_lead(predicting > 1 ? std::optional(std::min(lead, most)) : std::nullopt);
}

void Server::Core::run_ticks(Time now) {
    const bool empty = std::ranges::none_of(
        peers, [](const auto& one) { return one.second.in_match() && one.second.member.slot; });
    if (empty && !ending && !admission_.expects_anyone(now)) ending = ending_without_players();
    // The log must keep every tick that is not agreed. A client that keeps the rules has stopped long before.
    if (!ending && log.sealed() > log.agreed() + 2 * detail::buffered_ticks)
        ending = Ending{EndReason::abandoned, "nobody reports the hashes of the ticks"};
    if (empty) sequencer.set_paused(false);
    if (!ending) sequencer.advance(now, empty);
    if (!ending && log.sealed() == options.last_tick)
        ending = Ending{EndReason::finished, "the match is over"};
}

// A player who keeps the others waiting runs up a debt of that time, and is dropped when it passes the
// timeout. The debt shrinks at a quarter of the speed, so many short stalls add up as one long one does: a
// player who holds up the match for more than a fifth of the time is dropped in the end.
void Server::Core::charge_stalls(Time now, Time elapsed) {
    const bool stalled = !ending && sequencer.waiting() != 0 && sequencer.overdue(now) > stall_grace;
    // Players stop when too many of their ticks are unconfirmed. Then whoever owes the hashes is to blame.
    const bool far_behind = log.sealed() > log.agreed() + 3s / sequencer.period();
    const std::vector<PeerId> owing = stalled && far_behind ? consensus_.awaited() : std::vector<PeerId>{};
    for (auto& [id, peer] : peers) {
        if (!peer.in_match() || !peer.member.slot || peer.own) continue;
        const auto overdue = [&](std::uint32_t slot) { return (sequencer.waiting() >> slot & 1) != 0; };
        const bool late =
            owing.empty() ? std::ranges::any_of(peer.slots, overdue) : std::ranges::count(owing, id) != 0;
        peer.stall_debt =
            stalled && late ? peer.stall_debt + elapsed : std::max(peer.stall_debt - elapsed / 4, Time{});
        if (peer.stall_debt > options.timeout)
            drop(now, peer, {EndReason::stalled, "it kept the others waiting for too long"});
    }
}

void Server::Core::judge(Time now) {
    for (const auto& [id, peer] : peers) consensus_.set_vote(id, vote_of(peer));
    for (const detail::HashMismatch& mismatch : consensus_.settle(now)) {
        Peer& wrong = peers.at(mismatch.wrong);
        wrong.enter(Peer::Phase::accused, now);
        snapshots_.open_case(mismatch, now);
        for (auto& [id, peer] : peers) {
            if (peer.in_match())
                peer.send(Desync{mismatch.tick, wrong.member, id == wrong.id, mismatch.undecided});
        }
        if (!mismatch.undecided) continue;
        ending = Ending{
            EndReason::undecided,
            fmt::format("the players' hashes differ at tick {}, and none has a majority", mismatch.tick)};
    }
    for (auto& closed : snapshots_.close_cases(now)) {
        events_.emplace_back(std::move(closed.evidence));
        if (Peer* wrong = find_in_match(peers, closed.wrong); wrong != nullptr && !ending)
            restore(now, *wrong);
    }
}

void Server::Core::restore(Time now, Peer& peer) {
    // A state that goes wrong again and again will not be mended by one more snapshot.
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
    if (needy.empty()) return snapshots_.stop_fetching();
    auto [state, timed_out] = snapshots_.fetch(tick, now);
    if (timed_out)
        drop(now, peers.at(*timed_out),
             {EndReason::misbehaved, "it did not send the state that it was asked for"});
    const bool hopeless = !consensus_.most_trusted() || (state && state->state.empty());
    const detail::Start start = state ? detail::Start{state->tick, std::move(state->state)} : detail::Start{};
    for (Peer* peer : needy) {
        if (hopeless) {
            drop(now, *peer, {EndReason::unavailable, "nobody can give it the present state"});
        } else if (state && start.tick >= peer->needs_tick) {
            send_start(now, *peer, start);
        }
    }
}

// Ends the match in order, over several updates: it waits for the last hashes and for any evidence of a
// desync, then streams the rest of the log to each peer, and only then sends `End`. So every replay ends on
// the same agreed tick. The timeout bounds the wait for hashes and for the stream.
void Server::Core::finish_match(Time now) {
    if (!ending_since_) ending_since_ = now;
    const bool all_checked = !started || ending->reason == EndReason::undecided ||
                             !consensus_.most_trusted() || consensus_.oldest_unchecked() > log.sealed();
    const bool out_of_time = now - *ending_since_ > options.timeout;
    if (snapshots_.oldest_case() || (!all_checked && !out_of_time)) return;
    if (!all_checked && log.agreed() <= log.sealed()) {
        // The others can agree on the last ticks once the silent are gone.
        for (const PeerId id : consensus_.awaited()) {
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

void Server::Core::flush_peer(Time now, Peer& peer, ServerOutput& output) {
    if (peer.in_match() && started) {
        const Tick evidence_from =
            std::min(consensus_.oldest_unchecked(), snapshots_.oldest_case().value_or(log.agreed()));
        stream_log(peer, log, evidence_from, now, ending.has_value());
        stream_news(peer, log, sequencer, now);
    }
    if (!peer.disconnected) {
        for (Bytes& bytes : peer.channel.flush(now, peer.link))
            output.datagrams.push_back({peer.id, std::move(bytes)});
    }
    if (peer.phase != Peer::Phase::closing) return;
    const bool drained =
        std::ranges::all_of(detail::all_lanes, [&](Lane lane) { return peer.link.backlog(lane) == 0; });
    // Only the end of the match is worth a long wait, since the client's replay depends on it.
    const Time patience = ending ? options.timeout : std::min<Time>(options.timeout, 2s);
    if (peer.disconnected || drained || now - peer.since > patience) {
        consensus_.remove_reporter(peer.id);
        output.closed.push_back(peer.id);
    }
}

Server::Server(ServerOptions options) : core_(std::make_unique<Core>(std::move(options))) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

void Server::connect(Time now, PeerId peer) { core_->connect(now, peer, false); }
void Server::connect_own(Time now, PeerId peer) { core_->connect(now, peer, true); }
void Server::receive(Time now, PeerId peer, ByteView datagram) { core_->receive(now, peer, datagram); }
void Server::start() { core_->start_now = true; }
void Server::set_paused(bool paused) { core_->sequencer.set_paused(paused); }
bool Server::closed() const { return core_->ending && core_->peers.empty(); }

ServerOutput Server::update(Time now) {
    core_->advance(now);
    return core_->flush(now);
}

std::vector<Bytes> Server::update_own(Time now) {
    core_->advance(now);
    ServerOutput output;
    for (auto& [id, peer] : core_->peers) {
        if (peer.own) core_->flush_peer(now, peer, output);
    }
    std::vector<Bytes> datagrams;
    datagrams.reserve(output.datagrams.size());
    for (Datagram& one : output.datagrams) datagrams.push_back(std::move(one.bytes));
    return datagrams;
}

void Server::disconnect(Time now, PeerId peer) {
    const auto found = core_->peers.find(peer);
    if (found == core_->peers.end()) return;
    core_->drop(now, found->second, {EndReason::lost, "its connection broke"});
    found->second.disconnected = true;
}

void Server::kick(Time now, PeerId peer, const std::string& why) {
    const auto found = core_->peers.find(peer);
    if (found != core_->peers.end()) core_->drop(now, found->second, {EndReason::kicked, why});
}

void Server::finish() {
    if (!core_->ending) core_->ending = Ending{EndReason::stopped, "the host has ended the match"};
}

ServerOutput Server::hang_up(Time now) {
    finish();
    for (auto& [id, peer] : core_->peers) {
        core_->drop(now, peer, *core_->ending);
        peer.link.hurry();
    }
    return core_->flush(now);
}

std::vector<PeerPath> Server::paths(Time now) const {
    std::vector<PeerPath> all;
    for (const auto& [id, peer] : core_->peers) {
        const detail::PathEstimator& path = peer.link.path();
        if (peer.in_match() && !peer.own && path.measured())
            all.push_back({id, peer.member, path.round_trip(), path.jitter(), path.loss(),
                           now - peer.link.last_heard()});
    }
    return all;
}

void Server::hide_play(Time now) {
    if (std::exchange(core_->options.hides_play, true)) return;
    for (auto& [id, peer] : core_->peers) {
        if (peer.in_match() && peer.wants_scenes && peer.member.slot)
            core_->drop(
                now, peer,
                {EndReason::unavailable, "the game has begun to hide things from players; join again"});
    }
}

std::vector<SceneViewer> Server::scene_viewers() const {
    std::vector<SceneViewer> viewers;
    for (const auto& [id, peer] : core_->peers) {
        if (!peer.wants_scenes || peer.phase != Peer::Phase::playing) continue;
        PlayerSet players = peer.slots.empty() ? PlayerSet::everyone() : PlayerSet();
        for (const std::uint32_t slot : peer.slots) players = players | PlayerSet::only(slot);
        viewers.push_back({id, players, peer.link.backlog(Lane::bulk)});
    }
    return viewers;
}

void Server::send_scene(PeerId peer, Bytes scene) {
    if (scene.size() > limits::state_bytes)
        throw Error(fmt::format("a scene has at most {} bytes, not {}", limits::state_bytes, scene.size()));
    if (Peer* viewer = find_in_match(core_->peers, peer)) viewer->send(SceneArrived{std::move(scene)});
}

ServerStatus Server::status() const {
    ServerStatus status{core_->started, core_->sequencer.paused(), core_->log.sealed(), core_->members()};
    status.waiting_for = detail::overdue_members(status.members, core_->sequencer.waiting());
    status.ending = core_->ending;
    return status;
}

}  // namespace lockstep::net
