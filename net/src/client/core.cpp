#include "client/core.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "wire/secrets.hpp"

namespace lockstep::net {

using detail::Lane;
using namespace std::chrono_literals;

namespace {

detail::Welcome checked_welcome(detail::Welcome welcome, const ClientOptions& options) {
    welcome.header.revisions = welcome.revisions;
    welcome.header.check();
    const std::uint32_t slots = welcome.header.setup.players;
    if (slots > limits::players || welcome.period_us < 1000 || welcome.period_us > 1'000'000 ||
        welcome.ticket.has_value() != (options.role == Role::player) ||
        (welcome.ticket && welcome.ticket->slot >= slots))
        throw Error("its description of the match is out of bounds");
    if (options.game && find_mismatch(identify(welcome.header), *options.game))
        throw Error("its match is not of the game that it agreed to");
    return welcome;
}

}  // namespace

Client::Core::Session::Session(detail::Welcome greeting, const ClientOptions& options,
                               const detail::Link& link)
    : welcome(checked_welcome(std::move(greeting), options)),
      timeline(welcome, options),
      pacer(link, Time(welcome.period_us), options.eager),
      codec(1, welcome.header.controls) {}

Client::Core::Core(ClientOptions chosen, Time now) : options(std::move(chosen)), link(now) {
    LOCKSTEP_ASSERT(options.game || !options.simulates, "a client that simulates must name its game");
    if (options.name.size() > limits::name_bytes)
        throw Error(fmt::format("a player's name has at most {} bytes", limits::name_bytes));
    detail::check_timeout(options.timeout);
    link.set_limit(Lane::urgent, limits::players * (limits::input_bytes + 512));
    link.set_limit(Lane::steady, limits::handshake_bytes);
    link.set_limit(Lane::bulk, limits::state_bytes + 64);
}

void Client::Core::give_up(Ending why) {
    if (ending) return;
    send_up(link, detail::Bye{why.reason == EndReason::left ? std::nullopt : std::optional(why)});
    ending = std::move(why);
}

void Client::Core::receive(Time now, ByteView datagram) {
    try {
        link.receive(now, datagram);
    } catch (const Error& error) {
        give_up({EndReason::misbehaved, fmt::format("the server broke the protocol: {}", error.what())});
    }
}

std::vector<ClientEvent> Client::Core::poll(Time now) {
    std::vector<ClientEvent> events;
    if (!ended_) {
        try {
            read_messages(events);
        } catch (const Error& error) {
            give_up({EndReason::misbehaved, fmt::format("the server broke the protocol: {}", error.what())});
        }
        if (session) {
            session->pacer.update(now);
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
    if (ended_) closed = closed || deaf || now - link.last_heard() > 400ms || now - *ended_ > 2s;
    return events;
}

void Client::Core::end_if_due(Time now) {
    if (ending) return;
    const bool silent = now - link.last_heard() > options.timeout;
    if (end_) {
        const bool complete = !end_->tick || (session && session->timeline.has_confirmed(*end_->tick));
        // A client that is behind plays its last ticks first, even if the server has hung up.
        const bool can_go_on = live() && session->timeline.played() < session->timeline.received();
        if (complete || silent || link.clogged() || (deaf && !can_go_on)) ending = end_->ending;
    } else if (deaf) {
        ending = Ending{EndReason::lost, "the connection to the server broke"};
    } else if (link.clogged()) {
        give_up({EndReason::lost, "the server does not take what it is sent"});
    } else if (silent) {
        give_up({EndReason::lost, fmt::format("nothing was heard from the server for {:g} s",
                                              std::chrono::duration<double>(options.timeout).count())});
    }
}

void Client::Core::read_messages(std::vector<ClientEvent>& events) {
    const auto can_read = [&](Lane lane) {
        if (lane == Lane::urgent) return session && session->timeline.takes_frames();
        return lane == Lane::bulk || (session ? session->timeline.takes_hashes() : held_.empty());
    };
    for (const Lane lane : {Lane::bulk, Lane::steady, Lane::urgent}) {
        while (!ending && can_read(lane)) {
            const auto bytes = link.next(lane);
            if (!bytes) break;
            if (const auto theirs = detail::foreign_protocol(*bytes)) {
                return give_up(
                    {EndReason::wrong_protocol,
                     fmt::format("the server speaks protocol {}, not {}", *theirs, protocol_version)});
            }
            detail::Downward message = detail::decode_downward(*bytes);
            detail::expect_lane(message, lane);
            handle(std::move(message), events);
        }
    }
}

void Client::Core::handle(detail::Downward message, std::vector<ClientEvent>& events) {
    using namespace detail;
    if (const auto* challenge = std::get_if<Challenge>(&message)) return answer(*challenge);
    if (auto* end = std::get_if<End>(&message)) {
        end_ = std::move(*end);
    } else if (auto* welcome = std::get_if<Welcome>(&message)) {
        if (session) throw Error("it said welcome twice");
        session.emplace(std::move(*welcome), options, link);
        link.set_interval(session->pacer.period() / 3);
        events.emplace_back(Welcomed{session->welcome.ticket});
        for (Downward& early : std::exchange(held_, {})) handle(std::move(early), events);
    } else if (!session) {
        if (!held_.empty()) throw Error("it spoke of the match before its welcome");
        held_.push_back(std::move(message));
    } else if (const auto* frame = std::get_if<Frame>(&message)) {
        session->timeline.add_frame(frame->changes);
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

void Client::Core::answer(const detail::Challenge& challenge) {
    if (std::exchange(challenged_, true)) throw Error("it sent a second challenge");
    detail::Join join{.name = options.name,
                      .role = options.role,
                      .simulates = options.simulates,
                      .wants_scenes = options.wants_scenes,
                      .game = options.game,
                      .password_proof = detail::prove(challenge.challenge, options.password),
                      .resume_after = options.resume_after};
    if (options.ticket)
        join.ticket = {options.ticket->slot, detail::prove(challenge.challenge, options.ticket->token)};
    send_up(link, join);
}

void Client::Core::take_roster(detail::Roster roster) {
    const auto too_long = [](const Member& member) { return member.name.size() > limits::name_bytes; };
    if (roster.members.size() > limits::players + limits::spectators ||
        std::ranges::any_of(roster.members, too_long))
        throw Error("its list of members is out of bounds");
    session->members = std::move(roster.members);
}

void Client::Core::take_request(const StateWanted& wanted, std::vector<ClientEvent>& events) {
    // Everyone else may go wrong at once, and each inquiry asks one who is right.
    constexpr std::size_t most_owed = 2 * std::size_t{limits::players + limits::spectators};
    if (!options.simulates || !live()) throw Error("it asked for a state where there is none");
    if (!session->owed_states.insert(wanted.request).second || session->owed_states.size() > most_owed)
        throw Error("it asked for too many states");
    events.emplace_back(wanted);
}

void Client::Core::take_schedule(const detail::Schedule& schedule) {
    if (schedule.due_us < -(std::int64_t{1} << 55) || schedule.due_us > std::int64_t{1} << 55)
        throw Error("its schedule is out of bounds");
    const auto& ticket = session->welcome.ticket;
    const std::uint32_t newly_late = schedule.waiting & ~session->pacer.schedule().waiting;
    if (ticket && schedule.tick != 0 && (newly_late >> ticket->slot & 1) != 0) session->pacer.widen();
    session->pacer.set_schedule(schedule);
}

void Client::Core::take_start(detail::Start start, std::vector<ClientEvent>& events) {
    if (start.state.empty() && start.tick != 0) throw Error("it sent no state for a later tick");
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
            send_up(link, detail::FramesFrom{0});
        }
    }
    session->timeline.start(start.tick);
    session->catching_up = !start.awaited;
    ++session->starts;
    events.emplace_back(Started{start.tick, std::move(start.state)});
}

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

}  // namespace lockstep::net
