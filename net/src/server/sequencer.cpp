#include "server/sequencer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>

namespace lockstep::net::detail {

Sequencer::Sequencer(const ServerOptions& options, TickLog& log)
    : log_(&log),
      controls_(options.header.controls),
      last_tick_(options.last_tick),
      deadline_(options.deadline),
      period_(
          std::max<std::int64_t>(1'000'000 / (std::int64_t{options.header.tick_rate} * options.speed), 1000)),
      queues_(options.header.setup.players, empty_queue()),
      codec_(options.header.setup.players, controls_) {}

template <class T>
void Sequencer::publish(T& part, T value) {
    if (part != value) ++revision_;
    part = value;
}

void Sequencer::InputQueue::hold(const TickInput& input) {
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const ByteView command = input.command(i).bytes;
        commands.emplace_back(command.begin(), command.end());
        command_bytes += command.size() + 1;
    }
    held = input;
    held.clear_commands();
}

void Sequencer::vacate(std::uint32_t slot) {
    const std::uint32_t tenancy = queues_[slot].pending.tenancy;
    queues_[slot] = empty_queue();
    queues_[slot].pending.tenancy = tenancy + 1;
}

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
    const Tick tick = (*queue.next)++;
    if (tick >= log_->sealed()) {
        if (queue.pending.inputs.empty()) queue.pending.first = tick;
        queue.pending.inputs.push_back(input);
    } else if (queue.active) {
        // It has missed the deadline. That of a slot which is not active yet is dropped, but only once
        // decoded, since the next builds on it.
        queue.hold(input);
        if (queue.command_bytes > limits::late_command_bytes)
            throw Error("it sent too many commands too late");
    }
}

void Sequencer::set_paused(bool paused) { publish(paused_, paused); }

void Sequencer::set_shared_lead(std::optional<Tick> lead) { publish(shared_lead_, lead); }

bool Sequencer::has_input(const InputQueue& queue) const {
    return !queue.pending.inputs.empty() && queue.pending.first == log_->sealed();
}

std::uint32_t Sequencer::missing(Time now) const {
    if (deadline_ && overdue(now) >= *deadline_) return 0;
    std::uint32_t late = 0;
    for (std::uint32_t slot = 0; slot < slots(); ++slot) {
        if (queues_[slot].active && !queues_[slot].late && !has_input(queues_[slot])) late |= 1U << slot;
    }
    return late;
}

void Sequencer::seal() {
    TickInput all(slots(), controls_);
    for (std::uint32_t slot = 0; slot < slots(); ++slot) {
        InputQueue& queue = queues_[slot];
        queue.late = queue.active && !has_input(queue);
        queue.replaced += queue.late ? 1 : 0;
        if (has_input(queue)) {
            queue.active = true;
            queue.hold(queue.pending.inputs.front());
            queue.pending.inputs.pop_front();
            ++queue.pending.first;
        }
        all.set_present(slot, false);
        if (!queue.active) continue;
        copy_player(queue.held, 0, all, slot);
        // As many as one input may have, which is all of them unless some came late.
        std::size_t bytes = 0;
        for (std::uint32_t count = 0; count < lockstep::limits::commands && !queue.commands.empty();
             ++count) {
            const std::size_t size = queue.commands.front().size() + 1;
            if (bytes + size > limits::input_bytes) break;
            bytes += size;
            all.add_command(slot, queue.commands.front());
            queue.commands.pop_front();
        }
        queue.command_bytes -= bytes;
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
    while (!stopped_ && due_ <= now && log_->sealed() != last_tick_ && (late = missing(now)) == 0) {
        if (now - due_ > slack) publish(due_, now);
        seal();
        due_ += period_;
    }
    publish(waiting_, now - due_ > slack ? late : 0U);
}

Schedule Sequencer::schedule() const {
    return {.tick = log_->sealed(),
            .due_us = due_.count(),
            .paused = stopped_,
            .waiting = waiting_,
            .shared_lead = shared_lead_};
}

}  // namespace lockstep::net::detail
