#include "server/sequencer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

Sequencer::Sequencer(const ServerOptions& options, Log& log)
    : log_(&log),
      controls_(options.header.controls),
      last_tick_(options.last_tick),
      period_(
          std::max<std::int64_t>(1'000'000 / (std::int64_t{options.header.tick_rate} * options.speed), 1000)),
      seats_(options.header.setup.players, Seat{InputCodec(1, controls_)}),
      codec_(options.header.setup.players, controls_) {}

template <class T>
void Sequencer::publish(T& part, T value) {
    if (part != value) ++revision_;
    part = value;
}

void Sequencer::vacate(std::uint32_t slot) { seats_[slot] = Seat{InputCodec(1, controls_)}; }

void Sequencer::begin_input(std::uint32_t slot, Tick tick) {
    Seat& seat = seats_[slot];
    if (seat.next || (seat.seated && tick > log_->sealed())) throw Error("its input skips ticks");
    seat.next = tick;
}

void Sequencer::add_input(std::uint32_t slot, ByteView changes) {
    Seat& seat = seats_[slot];
    if (!seat.next) throw Error("its input is for no tick");
    if (changes.size() > limits::input_bytes)
        throw Error(fmt::format("its input for one tick is past the limit of {} bytes", limits::input_bytes));
    const std::int64_t lead = std::chrono::seconds(limits::lead_seconds) / period_ + 8;
    if (*seat.next > log_->sealed() + lead) {
        throw Error(fmt::format("it sent input for tick {} on tick {}, more than {} s ahead", *seat.next,
                                log_->sealed(), limits::lead_seconds));
    }
    const TickInput& input = seat.codec.decode(changes);
    if ((*seat.next)++ >= log_->sealed()) seat.inputs.push_back(input);
}

void Sequencer::set_paused(bool paused) { publish(paused_, paused); }

bool Sequencer::has_input(const Seat& seat) const {
    return !seat.inputs.empty() && *seat.next - seat.inputs.size() == log_->sealed();
}

std::uint32_t Sequencer::missing() const {
    std::uint32_t slots = 0;
    for (std::uint32_t slot = 0; slot < seats_.size(); ++slot) {
        if (seats_[slot].seated && !has_input(seats_[slot])) slots |= 1U << slot;
    }
    return slots;
}

void Sequencer::seal() {
    TickInput all(static_cast<std::uint32_t>(seats_.size()), controls_);
    for (std::uint32_t slot = 0; slot < seats_.size(); ++slot) {
        Seat& seat = seats_[slot];
        seat.seated = has_input(seat);
        all.set_present(slot, seat.seated && seat.inputs.front().present(0));
        if (!seat.seated) continue;
        const TickInput& own = seat.inputs.front();
        std::ranges::copy(own.values(0), all.values(slot).begin());
        for (std::uint32_t i = 0; i < own.command_count(); ++i) all.add_command(slot, own.command(i).bytes);
        seat.inputs.pop_front();
    }
    if (log_->sealed() % key_frame_ticks == 0) codec_.reset();
    log_->add_frame(codec_.encode(all));
    codec_.accept(all);
}

void Sequencer::advance(Time now, bool held) {
    // Lateness up to this is made good, since the clients' margins cover it.
    const Time slack = std::max<Time>(period_, std::chrono::milliseconds(20));
    if (stopped_) due_ = std::max(due_, now);
    publish(stopped_, paused_ || held);
    std::uint32_t late = 0;
    while (!stopped_ && due_ <= now && log_->sealed() != last_tick_ && (late = missing()) == 0) {
        if (now - due_ > slack) publish(due_, now);
        seal();
        due_ += period_;
    }
    publish(waiting_, now - due_ > slack ? late : 0U);
}

Schedule Sequencer::schedule() const {
    return {.tick = log_->sealed(), .due_us = due_.count(), .paused = stopped_, .waiting = waiting_};
}

}  // namespace lockstep::net::detail
