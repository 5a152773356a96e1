#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <lockstep/net/client.hpp>
#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>

#include "client/pacer.hpp"
#include "client/timeline.hpp"
#include "link/link.hpp"
#include "secure/channel.hpp"
#include "secure/secrets.hpp"
#include "wire/input_codec.hpp"
#include "wire/messages.hpp"

namespace lockstep::net {

using detail::Lane;
using namespace std::chrono_literals;

namespace {

detail::Welcome checked_welcome(detail::Welcome welcome, const ClientOptions& options) {
    welcome.header.revisions = welcome.revisions;
    welcome.header.commands = welcome.commands;
    welcome.header.check();
    const std::uint32_t slots = welcome.header.setup.players;
    if (slots > limits::players || welcome.period_us < 1000 || welcome.period_us > 1'000'000 ||
        welcome.ticket.has_value() != (options.role == Role::player) ||
        welcome.slots.size() != (welcome.ticket ? options.players : 0) ||
        (welcome.ticket &&
         (welcome.ticket->slot != welcome.slots.front() || welcome.slots.back() >= slots)) ||
        std::ranges::adjacent_find(welcome.slots, std::greater_equal()) != welcome.slots.end() ||
        (welcome.scenes_only && !options.wants_scenes))
        throw Error("its description of the match is out of bounds");
    if (options.game && find_mismatch(identify(welcome.header), *options.game))
        throw Error("its match is not of the game that it agreed to");
    return welcome;
}

Tick checked_delay(Tick ticks) {
    if (ticks > limits::input_delay_ticks)
        throw Error(
            fmt::format("an input delay is at most {} ticks, not {}", limits::input_delay_ticks, ticks));
    return ticks;
}

Ending protocol_violation(const Error& error) {
    return {EndReason::misbehaved, fmt::format("the server broke the protocol: {}", error.what())};
}

float share_of_period(Time span, Time period) {
    return std::clamp(static_cast<float>(span.count()) / static_cast<float>(period.count()), 0.0F, 1.0F);
}

}  // namespace

/// The client's state, and its handling of what the server sends. What the caller does is in the methods of
/// `Client`, below.
class Client::Core {
public:
    /// All that exists only once the server has said welcome.
    struct Session {
        Session(detail::Welcome greeting, const ClientOptions& options, const detail::Link& link);

        detail::Welcome welcome;
        detail::Timeline timeline;
        detail::Pacer pacer;
        /// One for each of its players.
        std::vector<detail::InputCodec> codecs;
        std::vector<Member> members;
        std::uint8_t starts = 0;
        /// The `StateWanted` events that have had no answer.
        std::set<std::uint32_t> owed_states;
        Tick evidence_from = 0;
        bool catching_up = false;
        /// The tick of the next input to send, once that is settled.
        std::optional<Tick> next_input;
        /// Those just before `next_input`.
        std::deque<TickInput> own_inputs;
        /// During a stall: when it next counts as one more tick.
        std::optional<Time> stall_counted_until;
        std::uint64_t stalled_ticks = 0;
        std::uint64_t replaced_inputs = 0;
        /// Under prediction: the tick that the clock has come to, and the last `Lead` that was sent.
        Tick present = 0;
        Tick lead_told = 0;

        /// While the server waits, input runs no further ahead than the path needs.
        Tick input_horizon() const {
            return timeline.received() + pacer.lead() + 3 + static_cast<Tick>(100ms / pacer.period());
        }
    };

    Core(ClientOptions chosen, Time now);

    void receive(Time now, ByteView datagram);
    std::vector<ClientEvent> poll(Time now);
    /// Ends the connection from this side.
    void give_up(Ending why);
    /// Whether the caller may still play and send.
    bool live() const { return session && !ending && session->timeline.started(); }

    ClientOptions options;
    detail::ClientChannel channel;
    detail::Link link;
    std::optional<Session> session;
    std::optional<Ending> ending;
    /// The transport is gone, so nothing more is worth sending.
    bool disconnected = false;
    bool closed = false;
    std::uint32_t pause_requests = 0;
    bool requested_pause = false;

private:
    void read_messages(std::vector<ClientEvent>& events);
    void handle(detail::ServerMessage message, std::vector<ClientEvent>& events);
    void ask_to_join();
    void take_roster(detail::Roster roster);
    void take_request(const StateWanted& wanted, std::vector<ClientEvent>& events);
    void take_schedule(const detail::Schedule& schedule);
    void take_start(detail::Start start, std::vector<ClientEvent>& events);
    void keep_present(Time now);
    void watch_for_stalls(Time now);
    void end_if_due(Time now);

    bool asked_to_join_ = false;
    /// A message that has overtaken the welcome. Its lane is not read until that has come.
    std::vector<detail::ServerMessage> held_;
    /// The server's last word, while the ticks before it are still to come.
    std::optional<detail::End> end_;
    std::optional<Time> ended_;
};

Client::Core::Session::Session(detail::Welcome greeting, const ClientOptions& options,
                               const detail::Link& link)
    : welcome(checked_welcome(std::move(greeting), options)),
      timeline(welcome, options),
      pacer(link, Time(welcome.period_us), options),
      codecs(welcome.slots.size(), detail::InputCodec(1, welcome.header.controls)) {}

Client::Core::Core(ClientOptions chosen, Time now)
    : options(std::move(chosen)), channel(options.password), link(now) {
    LOCKSTEP_ASSERT(options.game || !options.simulates, "a client that simulates must name its game");
    if (options.name.size() > limits::name_bytes)
        throw Error(fmt::format("a player's name has at most {} bytes", limits::name_bytes));
    detail::check_timeout(options.timeout);
    checked_delay(options.input_delay);
    if (options.players == 0 || options.players > limits::players)
        throw Error(
            fmt::format("a client has from 1 to {} players, not {}", limits::players, options.players));
    options.predicts = options.predicts && options.role == Role::player;
    // A frame holds the input of every player.
    link.set_limit(Lane::urgent, limits::players * (limits::input_bytes + 512));
    link.set_limit(Lane::steady, limits::handshake_bytes);
    link.set_limit(Lane::bulk, limits::state_bytes + detail::message_overhead_bytes);
}

void Client::Core::give_up(Ending why) {
    if (ending) return;
    send_to_server(link, detail::Bye{why.reason == EndReason::left ? std::nullopt : std::optional(why)});
    ending = std::move(why);
}

void Client::Core::receive(Time now, ByteView datagram) {
    const std::optional<Bytes> plain = channel.receive(datagram);
    if (channel.failure()) give_up(*channel.failure());
    if (!plain) return;
    try {
        link.receive(now, *plain);
        if (!std::exchange(asked_to_join_, true) && !ending) ask_to_join();
    } catch (const Error& error) {
        give_up(protocol_violation(error));
    }
}

std::vector<ClientEvent> Client::Core::poll(Time now) {
    std::vector<ClientEvent> events;
    if (!ended_) {
        try {
            read_messages(events);
        } catch (const Error& error) {
            give_up(protocol_violation(error));
        }
        if (session) {
            const bool has_begun =
                session->welcome.ticket ? !session->own_inputs.empty() : !session->catching_up;
            session->pacer.update(now, has_begun && now >= session->pacer.show_time(0));
            if (options.predicts) keep_present(now);
            watch_for_stalls(now);
            session->timeline.confirm(events, false);
        }
        end_if_due(now);
    }
    if (ending && !ended_) {
        if (session) session->timeline.confirm(events, true);
        events.emplace_back(*ending);
        ended_ = now;
    }
    // It lingers to acknowledge the server's last words, or to get its own across.
    if (ended_) {
        const Time quiet = now - std::max(link.last_heard(), *ended_);
        closed = closed || disconnected || quiet > 400ms || now - *ended_ > 2s;
    }
    return events;
}

void Client::Core::end_if_due(Time now) {
    if (ending) return;
    const bool silent = now - link.last_heard() > options.timeout;
    if (end_) {
        const bool complete = !end_->tick || (session && session->timeline.has_confirmed(*end_->tick));
        // A client that is behind plays its last ticks first, even if the server has hung up.
        const bool can_go_on = live() && session->timeline.played() < session->timeline.received();
        if (complete || silent || link.clogged() || (disconnected && !can_go_on)) ending = end_->ending;
    } else if (disconnected) {
        ending = Ending{EndReason::lost, "the connection to the server broke"};
    } else if (link.clogged()) {
        give_up({EndReason::lost, "the server does not take what it is sent"});
    } else if (silent) {
        give_up({EndReason::lost, fmt::format("nothing was heard from the server for {:g} s",
                                              std::chrono::duration<double>(options.timeout).count())});
    }
}

void Client::Core::read_messages(std::vector<ClientEvent>& events) {
    // Lanes overtake each other, so frames and hashes may come before the welcome that explains them. A lane
    // that cannot be used yet, or whose buffer is full, is left unread, and in time that stops its sender.
    const auto can_read = [&](Lane lane) {
        if (lane == Lane::urgent) return session && session->timeline.takes_frames();
        return lane == Lane::bulk || (session ? session->timeline.takes_hashes() : held_.empty());
    };
    for (const Lane lane : {Lane::bulk, Lane::steady, Lane::urgent}) {
        while (!ending && can_read(lane)) {
            const auto bytes = link.next(lane);
            if (!bytes) break;
            detail::ServerMessage message = detail::decode_server_message(*bytes);
            detail::expect_lane(message, lane);
            handle(std::move(message), events);
        }
    }
}

void Client::Core::handle(detail::ServerMessage message, std::vector<ClientEvent>& events) {
    using namespace detail;
    if (auto* end = std::get_if<End>(&message)) {
        end_ = std::move(*end);
    } else if (auto* welcome = std::get_if<Welcome>(&message)) {
        if (session) throw Error("it said welcome twice");
        session.emplace(std::move(*welcome), options, link);
        // Input is repeated three times a tick, so a lost datagram delays it by a third of one.
        link.set_interval(session->pacer.period() / 3);
        events.emplace_back(Welcomed{session->welcome.ticket, session->welcome.scenes_only});
        for (ServerMessage& early : std::exchange(held_, {})) handle(std::move(early), events);
    } else if (!session) {
        if (!held_.empty()) throw Error("it spoke of the match before its welcome");
        held_.push_back(std::move(message));
    } else if (const auto* frame = std::get_if<Frame>(&message)) {
        session->timeline.add_frame(frame->changes);
    } else if (const auto* preview = std::get_if<Preview>(&message)) {
        session->timeline.previews().add(*preview);
    } else if (const auto* from = std::get_if<PreviewsFrom>(&message)) {
        session->timeline.previews().add(*from);
    } else if (const auto* replaced = std::get_if<Replaced>(&message)) {
        session->replaced_inputs = replaced->inputs;
        session->pacer.widen();
    } else if (const auto* agreed = std::get_if<Agreed>(&message)) {
        session->timeline.add_hashes(agreed->hashes);
        session->evidence_from = agreed->evidence_from;
    } else if (const auto* schedule = std::get_if<Schedule>(&message)) {
        take_schedule(*schedule);
    } else if (auto* roster = std::get_if<Roster>(&message)) {
        take_roster(std::move(*roster));
    } else if (auto* start = std::get_if<Start>(&message)) {
        take_start(std::move(*start), events);
    } else if (const auto* wanted = std::get_if<StateWanted>(&message)) {
        take_request(*wanted, events);
    } else if (auto* desync = std::get_if<Desync>(&message)) {
        events.emplace_back(std::move(*desync));
    } else {
        events.emplace_back(std::get<SceneArrived>(std::move(message)));
    }
}

void Client::Core::ask_to_join() {
    detail::Join join{.name = options.name,
                      .role = options.role,
                      .simulates = options.simulates,
                      .wants_scenes = options.wants_scenes,
                      .game = options.game,
                      .resume_after = options.resume_after,
                      .players = options.players,
                      .predicts = options.predicts,
                      .ticket_may_be_stale = options.ticket_may_be_stale};
    if (options.ticket)
        join.ticket = {options.ticket->slot, detail::prove(channel.binding(), options.ticket->token)};
    send_to_server(link, join);
}

void Client::Core::take_roster(detail::Roster roster) {
    const auto too_long = [](const Member& member) { return member.name.size() > limits::name_bytes; };
    if (roster.members.size() > limits::players + limits::spectators ||
        std::ranges::any_of(roster.members, too_long))
        throw Error("its list of members is out of bounds");
    session->members = std::move(roster.members);
}

void Client::Core::take_request(const StateWanted& wanted, std::vector<ClientEvent>& events) {
    // Everyone else may go wrong at once, and each desync case asks one who is right.
    constexpr std::size_t most_owed = 2 * std::size_t{limits::players + limits::spectators};
    if (!options.simulates || !live()) throw Error("it asked for a state where there is none");
    if (!session->owed_states.insert(wanted.request).second || session->owed_states.size() > most_owed)
        throw Error("it asked for too many states");
    events.emplace_back(wanted);
}

void Client::Core::take_schedule(const detail::Schedule& schedule) {
    // Over a thousand years, and still far from overflow in the pacer's sums.
    if (schedule.due_us < -(std::int64_t{1} << 55) || schedule.due_us > std::int64_t{1} << 55)
        throw Error("its schedule is out of bounds");
    if (schedule.shared_lead > limits::lead_seconds * lockstep::limits::tick_rate)
        throw Error("its lead is out of bounds");
    const auto& ticket = session->welcome.ticket;
    const std::uint32_t newly_late = schedule.waiting & ~session->pacer.schedule().waiting;
    if (ticket && schedule.tick != 0 && (newly_late >> ticket->slot & 1) != 0) session->pacer.widen();
    session->pacer.set_schedule(schedule);
}

void Client::Core::take_start(detail::Start start, std::vector<ClientEvent>& events) {
    if (start.state.empty() && start.tick != 0 && !session->welcome.scenes_only)
        throw Error("it sent no state for a later tick");
    if (start.awaited && start.tick != 0) throw Error("it awaits input from before the state that it sent");
    if (session->timeline.started()) {
        session->timeline.confirm(events, false);
    } else {
        ReplayHeader& header = session->welcome.header;
        header.player_names.assign(header.setup.players, {});
        for (const Member& member : session->members) {
            if (member.slot && *member.slot < header.setup.players)
                header.player_names[*member.slot] = member.name;
        }
        if (start.awaited && session->welcome.ticket) {
            session->next_input = 0;
            send_to_server(link, detail::FramesFrom{0});
        }
    }
    session->timeline.start(start.tick);
    session->catching_up = !start.awaited;
    ++session->starts;
    events.emplace_back(Started{start.tick, std::move(start.state)});
}

void Client::Core::keep_present(Time now) {
    if (!live()) return;
    const detail::Pacer& pacer = session->pacer;
    if (std::exchange(session->lead_told, pacer.needed_lead()) != pacer.needed_lead())
        send_to_server(link, detail::Lead{pacer.needed_lead()});
    Tick& present = session->present;
    present = std::max(present, session->timeline.played());
    if (!pacer.running() || pacer.schedule().paused || !session->next_input) return;
    const Tick horizon = session->input_horizon() - pacer.felt_delay();
    for (Time early = pacer.leeway(); present < horizon && now + early >= pacer.show_time(present);
         early = {})
        ++present;
}

// Counts the tick periods in which a tick was due and had not come. A client that is catching up is late by
// design, so nothing counts until it has both received and played up to the present.
void Client::Core::watch_for_stalls(Time now) {
    const detail::Timeline& timeline = session->timeline;
    const detail::Pacer& pacer = session->pacer;
    if (!live() || !pacer.running()) return;
    const bool level = timeline.received() >= pacer.schedule().tick &&
                       (pacer.schedule().paused || pacer.schedule().waiting != 0 ||
                        now < pacer.latest_arrival(timeline.received()) + 1s);
    if (level && timeline.played() + pacer.delay() + 1 >= timeline.received()) session->catching_up = false;

    const bool stalled = !session->catching_up && !pacer.schedule().paused && !end_ &&
                         timeline.received() != 0 && timeline.received() != session->welcome.last_tick &&
                         now > pacer.latest_arrival(timeline.received());
    if (!stalled) return session->stall_counted_until.reset();
    if (!session->stall_counted_until) session->stall_counted_until = now;
    for (; *session->stall_counted_until <= now; *session->stall_counted_until += pacer.period())
        ++session->stalled_ticks;
}

Client::Client(ClientOptions options, Time now) : core_(std::make_unique<Core>(std::move(options), now)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::receive(Time now, ByteView datagram) { core_->receive(now, datagram); }
void Client::disconnect() { core_->disconnected = true; }
std::vector<ClientEvent> Client::poll(Time now) { return core_->poll(now); }
void Client::leave() { core_->give_up({EndReason::left, "left the match"}); }
void Client::give_up(Ending why) { core_->give_up(std::move(why)); }
bool Client::closed() const { return core_->closed; }

std::vector<Bytes> Client::flush(Time now) {
    return core_->disconnected || core_->closed ? std::vector<Bytes>{}
                                                : core_->channel.flush(now, core_->link);
}

const TickInput* Client::next_tick(Time now) {
    if (!core_->live()) return nullptr;
    Core::Session& session = *core_->session;
    const Tick next = session.timeline.played();
    // The server seals no tick early, so one that has successors is due whatever the schedule says.
    const bool behind = next + session.pacer.delay() + 1 < session.timeline.received();
    if (!behind && !core_->disconnected && (!session.pacer.running() || now < session.pacer.play_time(next)))
        return nullptr;
    return session.timeline.play();
}

const TickInput* Client::decided_input(Tick tick) const {
    return core_->session ? core_->session->timeline.frame(tick) : nullptr;
}

void Client::report_hash(Hash hash) {
    if (!core_->live()) return;
    core_->session->timeline.report(hash);
    send_to_server(core_->link, detail::OwnHash{core_->session->starts, hash});
}

void Client::send_state(const StateWanted& wanted, Tick tick, Bytes state) {
    if (state.size() > limits::state_bytes) state.clear();
    if (!core_->live() || core_->link.clogged()) return;
    core_->session->owed_states.erase(wanted.request);
    send_to_server(core_->link, detail::State{wanted.request, tick, std::move(state)});
}

std::optional<Tick> Client::input_due(Time now) {
    // Until the path is measured, the lead is only a guess.
    if (!core_->live() || !slot() || !core_->session->pacer.running() || !core_->link.path().measured())
        return std::nullopt;
    Core::Session& session = *core_->session;
    const detail::Timeline& timeline = session.timeline;
    const detail::Pacer& pacer = session.pacer;
    const Tick horizon = session.input_horizon();
    if (!session.next_input) {
        if (session.catching_up) return std::nullopt;
        session.next_input = std::clamp(pacer.first_sendable(now), timeline.received(), horizon - 1);
        if (pacer.schedule().paused) session.next_input = timeline.received();
        send_to_server(core_->link, detail::FramesFrom{*session.next_input});
    }
    const Tick tick = *session.next_input;
    // A machine that cannot keep up slows the match, unless it is being restored.
    const bool too_slow =
        !session.catching_up && !timeline.diverged() &&
        timeline.received() > timeline.played() + pacer.delay() + std::chrono::seconds(1) / pacer.period();
    const bool due =
        core_->options.predicts ? tick < session.present + pacer.felt_delay() : now >= pacer.send_time(tick);
    if (pacer.schedule().paused || too_slow || tick >= horizon || !due) return std::nullopt;
    const auto last = session.welcome.last_tick;
    return last && tick >= *last ? std::nullopt : std::optional(tick);
}

void Client::add_input(const TickInput& input) {
    LOCKSTEP_ASSERT(core_->session && core_->session->next_input, "no input is due");
    Core::Session& session = *core_->session;
    input.check(core_->options.players, header().controls);
    std::vector<TickInput> each(input.players(), TickInput(1, header().controls));
    std::vector<detail::Frame> frames;
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        detail::copy_player(input, player, each[player], 0);
        frames.push_back({session.codecs[player].encode(each[player])});
        if (frames.back().changes.size() > limits::input_bytes) {
            throw Error(fmt::format("one tick's input has at most {} bytes over a network, not {}",
                                    limits::input_bytes, frames.back().changes.size()));
        }
    }
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        session.codecs[player].accept(each[player]);
        send_to_server(core_->link, frames[player]);
    }
    session.own_inputs.push_back(input);
    ++*session.next_input;
    // A scene that comes late is predicted from a tick that is already past.
    constexpr Tick past_ticks = 32;
    while (!session.own_inputs.empty() &&
           *session.next_input - session.own_inputs.size() + past_ticks < tick())
        session.own_inputs.pop_front();
}

const TickInput* Client::own_input(Tick tick) const {
    if (!core_->session || tick >= core_->session->next_input.value_or(0)) return nullptr;
    const auto& inputs = core_->session->own_inputs;
    const std::size_t age = *core_->session->next_input - tick;
    return age <= inputs.size() ? &inputs[inputs.size() - age] : nullptr;
}

Tick Client::input_tick() const {
    return core_->session ? std::max(tick(), core_->session->next_input.value_or(0)) : 0;
}

void Client::set_input_delay(Tick ticks) {
    core_->options.input_delay = checked_delay(ticks);
    if (core_->session) core_->session->pacer.set_input_delay(ticks);
}

Tick Client::present_tick() const {
    return core_->session ? std::clamp(core_->session->present, tick(), input_tick()) : 0;
}

const TickInput* Client::early_input(std::uint32_t slot, Tick tick) const {
    if (!core_->session || slot >= header().setup.players) return nullptr;
    return core_->session->timeline.early_input(slot, tick);
}

Tick Client::first_unknown_tick() const {
    return core_->session ? core_->session->timeline.first_unknown(core_->session->welcome.slots) : 0;
}

void Client::set_paused(bool paused) {
    if (!core_->live()) return;
    ++core_->pause_requests;
    core_->requested_pause = paused;
    send_to_server(core_->link, detail::PauseRequest{paused});
}

const ReplayHeader& Client::header() const {
    LOCKSTEP_ASSERT(core_->session.has_value(), "the server has not said welcome");
    return core_->session->welcome.header;
}

Time Client::period() const {
    LOCKSTEP_ASSERT(core_->session.has_value(), "the server has not said welcome");
    return core_->session->pacer.period();
}

std::optional<std::uint32_t> Client::slot() const {
    if (!core_->session || !core_->session->welcome.ticket) return std::nullopt;
    return core_->session->welcome.ticket->slot;
}

std::vector<std::uint32_t> Client::slots() const {
    return core_->session ? core_->session->welcome.slots : std::vector<std::uint32_t>{};
}

Time Client::time_to_return() const {
    LOCKSTEP_ASSERT(core_->session.has_value(), "the server has not said welcome");
    return std::chrono::milliseconds(core_->session->welcome.kept_ms);
}

Tick Client::tick() const { return core_->session ? core_->session->timeline.played() : 0; }
Tick Client::unconfirmed_tick() const { return core_->session ? core_->session->timeline.unsettled() : 0; }

Tick Client::evidence_tick() const {
    return core_->session ? std::min(core_->session->evidence_from, unconfirmed_tick()) : 0;
}

float Client::blend(Time now) const {
    if (!core_->live() || tick() == 0 || core_->session->pacer.schedule().paused) return 1;
    const detail::Pacer& pacer = core_->session->pacer;
    return share_of_period(now - pacer.latest_arrival(tick() - 1), pacer.period());
}

float Client::input_blend(Time now) const {
    if (present_tick() == tick() || core_->session->pacer.schedule().paused) return blend(now);
    return share_of_period(now - core_->session->pacer.show_time(present_tick() - 1), period());
}

ClientStatus Client::status(Time now) const {
    const detail::Link& link = core_->link;
    ClientStatus status{.round_trip = link.path().measured() ? link.path().round_trip() : Time{},
                        .loss = link.path().loss(),
                        .silence = now - link.last_heard(),
                        .traffic = core_->channel.traffic(),
                        .jitter = link.path().measured() ? link.path().jitter() : Time{}};
    if (!core_->session) return status;
    const Core::Session& session = *core_->session;
    const detail::Schedule schedule = session.pacer.schedule();
    status.members = session.members;
    status.waiting_for = detail::overdue_members(session.members, schedule.waiting);
    status.paused =
        schedule.pause_requests == core_->pause_requests ? schedule.paused : core_->requested_pause;
    status.catching_up = session.catching_up;
    status.input_delay = session.pacer.felt_delay();
    status.replaced_inputs = session.replaced_inputs;
    status.stalled_ticks = session.stalled_ticks;
    return status;
}

}  // namespace lockstep::net
