#include "server/sequencer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

Sequencer::Sequencer(const ServerOptions& options, TickLog& log)
    : log_(&log),
      controls_(options.header.controls),
      last_tick_(options.last_tick),
      period_(
          std::max<std::int64_t>(1'000'000 / (std::int64_t{options.header.tick_rate} * options.speed), 1000)),
      queues_(options.header.setup.players, InputQueue{InputCodec(1, controls_)}),
      codec_(options.header.setup.players, controls_) {}

template <class T>
void Sequencer::publish(T& part, T value) {
    if (part != value) ++revision_;
    part = value;
}

void Sequencer::vacate(std::uint32_t slot) { queues_[slot] = InputQueue{InputCodec(1, controls_)}; }

void Sequencer::begin_input(std::uint32_t slot, Tick tick) {
    InputQueue& queue = queues_[slot];
    if (queue.next || (queue.active && tick > log_->sealed())) throw Error("its input skips ticks");
    queue.next = tick;
}

void Sequencer::add_input(std::uint32_t slot, ByteView changes) {
    InputQueue& queue = queues_[slot];
    if (!queue.next) throw Error("its input is for no tick");
    if (changes.size() > limits::input_bytes)
        throw Error(fmt::format("its input for one tick is past the limit of {} bytes", limits::input_bytes));
    // The 8 ticks are for slow tick rates, at which the few ticks that a client adds to its lead take
    // seconds.
    const std::int64_t lead = std::chrono::seconds(limits::lead_seconds) / period_ + 8;
    if (*queue.next > log_->sealed() + lead) {
        throw Error(fmt::format("it sent input for tick {} on tick {}, more than {} s ahead", *queue.next,
                                log_->sealed(), limits::lead_seconds));
    }
    const TickInput& input = queue.codec.decode(changes);
    // Input for a tick that is already sealed is dropped, but only once decoded, since the next builds on it.
    if ((*queue.next)++ >= log_->sealed()) queue.inputs.push_back(input);
}

void Sequencer::set_paused(bool paused) { publish(paused_, paused); }

bool Sequencer::has_input(const InputQueue& queue) const {
    return !queue.inputs.empty() && *queue.next - queue.inputs.size() == log_->sealed();
}

std::uint32_t Sequencer::missing() const {
    std::uint32_t slots = 0;
    for (std::uint32_t slot = 0; slot < queues_.size(); ++slot) {
        if (queues_[slot].active && !has_input(queues_[slot])) slots |= 1U << slot;
    }
    return slots;
}

void Sequencer::seal() {
    TickInput all(static_cast<std::uint32_t>(queues_.size()), controls_);
    for (std::uint32_t slot = 0; slot < queues_.size(); ++slot) {
        InputQueue& queue = queues_[slot];
        queue.active = has_input(queue);
        all.set_present(slot, queue.active && queue.inputs.front().present(0));
        if (!queue.active) continue;
        copy_to_slot(queue.inputs.front(), slot, all);
        queue.inputs.pop_front();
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
