#include <algorithm>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "client/core.hpp"

namespace lockstep::net {
namespace {

float share_of_period(Time span, Time period) {
    return std::clamp(static_cast<float>(span.count()) / static_cast<float>(period.count()), 0.0F, 1.0F);
}

}  // namespace

Client::Client(ClientOptions options, Time now) : core_(std::make_unique<Core>(std::move(options), now)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::receive(Time now, ByteView datagram) { core_->receive(now, datagram); }
void Client::disconnect() { core_->deaf = true; }
std::vector<ClientEvent> Client::poll(Time now) { return core_->poll(now); }
void Client::leave() { core_->give_up({EndReason::left, "left the match"}); }
void Client::give_up(Ending why) { core_->give_up(std::move(why)); }
bool Client::closed() const { return core_->closed; }

std::vector<Bytes> Client::flush(Time now) {
    return core_->deaf || core_->closed ? std::vector<Bytes>{} : core_->link.flush(now);
}

const TickInput* Client::next_tick(Time now) {
    if (!core_->live()) return nullptr;
    Core::Session& session = *core_->session;
    const Tick next = session.timeline.played();
    // The server seals no tick early, so one that has successors is due whatever the schedule says.
    const bool behind = next + session.pacer.delay() + 1 < session.timeline.received();
    if (!behind && !core_->deaf && (!session.pacer.running() || now < session.pacer.play_time(next)))
        return nullptr;
    return session.timeline.play();
}

const TickInput* Client::decided_input(Tick tick) const {
    return core_->session ? core_->session->timeline.frame(tick) : nullptr;
}

void Client::report_hash(Hash hash) {
    if (!core_->live()) return;
    core_->session->timeline.report(hash);
    send_up(core_->link, detail::OwnHash{core_->session->starts, hash});
}

void Client::send_state(const StateWanted& wanted, Tick tick, Bytes state) {
    if (state.size() > limits::state_bytes) state.clear();
    if (!core_->live() || core_->link.clogged()) return;
    core_->session->owed_states.erase(wanted.request);
    send_up(core_->link, detail::State{wanted.request, tick, std::move(state)});
}

std::optional<Tick> Client::input_due(Time now) {
    if (!core_->live() || !slot() || !core_->session->pacer.running()) return std::nullopt;
    Core::Session& session = *core_->session;
    const detail::Timeline& timeline = session.timeline;
    const detail::Pacer& pacer = session.pacer;
    // While the server waits, input runs no further ahead than the path needs.
    const Tick horizon = timeline.received() + pacer.lead() + 3 +
                         static_cast<Tick>(std::chrono::milliseconds(100) / pacer.period());
    if (!session.next_input) {
        if (session.catching_up) return std::nullopt;
        session.next_input = std::clamp(pacer.first_sendable(now), timeline.received(), horizon - 1);
        if (pacer.schedule().paused) session.next_input = timeline.received();
        send_up(core_->link, detail::FramesFrom{*session.next_input});
    }
    const Tick tick = *session.next_input;
    // A machine that cannot keep up slows the match, unless it is being restored.
    const bool too_slow =
        !session.catching_up && !timeline.diverged() &&
        timeline.received() > timeline.played() + pacer.delay() + std::chrono::seconds(1) / pacer.period();
    if (pacer.schedule().paused || too_slow || tick >= horizon || now < pacer.send_time(tick))
        return std::nullopt;
    const auto last = session.welcome.last_tick;
    return last && tick >= *last ? std::nullopt : std::optional(tick);
}

void Client::add_input(const TickInput& input) {
    LOCKSTEP_ASSERT(core_->session && core_->session->next_input, "no input is due");
    Core::Session& session = *core_->session;
    input.check(1, header().controls);
    detail::Frame frame{session.codec.encode(input)};
    if (frame.changes.size() > limits::input_bytes) {
        throw Error(fmt::format("one tick's input has at most {} bytes over a network, not {}",
                                limits::input_bytes, frame.changes.size()));
    }
    session.codec.accept(input);
    send_up(core_->link, frame);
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

void Client::set_paused(bool paused) {
    if (!core_->live()) return;
    ++core_->wishes;
    core_->wished_pause = paused;
    send_up(core_->link, detail::PauseWish{paused});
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
    if (input_tick() == tick() || core_->session->pacer.schedule().paused) return blend(now);
    return share_of_period(now - core_->session->pacer.send_time(input_tick() - 1), period());
}

ClientStatus Client::status(Time now) const {
    const detail::Link& link = core_->link;
    ClientStatus status{.round_trip = link.path().measured() ? link.path().round_trip() : Time{},
                        .loss = link.path().loss(),
                        .silence = now - link.last_heard(),
                        .traffic = link.traffic()};
    if (!core_->session) return status;
    const Core::Session& session = *core_->session;
    const detail::Schedule schedule = session.pacer.schedule();
    status.members = session.members;
    for (const Member& member : session.members) {
        if (member.slot && *member.slot < limits::players && (schedule.waiting >> *member.slot & 1) != 0)
            status.waiting_for.push_back(member);
    }
    status.paused = schedule.wishes == core_->wishes ? schedule.paused : core_->wished_pause;
    status.catching_up = session.catching_up;
    status.input_delay = session.pacer.delay();
    status.stalled_ticks = session.stalled_ticks;
    return status;
}

}  // namespace lockstep::net
