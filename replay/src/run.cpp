#include <utility>

#include <lockstep/replay/run.hpp>

#include "game_call.hpp"

namespace lockstep::detail {
namespace {

// A round trip to another process costs more than a quick tick, so steps are queued there. The queue is
// topped up whenever it is half empty: the game never waits for input, and each write carries many steps.
constexpr std::uint32_t most_queued_steps = 2048;
// Bounds the memory that input with large commands takes while the pipe is full.
constexpr std::size_t most_unsent_bytes = 1U << 20;
// These leave at once, so that the game starts on them while the rest are read.
constexpr std::uint32_t first_batch_steps = 16;

}  // namespace

InputSource replay_inputs(const Replay& replay, const GameInfo& game) {
    return [cursor = std::make_shared<InputCursor>(replay, game)](
               Tick tick, const Simulation&) -> const TickInput& { return cursor->at(tick); };
}

InputSource memory_inputs(const std::vector<TickInput>& inputs, Tick first) {
    return [&inputs, first](Tick tick, const Simulation&) -> const TickInput& {
        return inputs.at(tick - first);
    };
}

Run::Run(std::unique_ptr<Simulation> simulation, Tick tick, InputSource inputs)
    : inputs_(std::move(inputs)), tick_(tick) {
    exchange(std::move(simulation));
}

std::unique_ptr<Simulation> Run::exchange(std::unique_ptr<Simulation> simulation) {
    remote_ = dynamic_cast<PipelinedSimulation*>(simulation.get());
    return std::exchange(simulation_, std::move(simulation));
}

bool Run::can_reach(Tick tick) const {
    return !broken_ && tick_ + (remote_ != nullptr ? remote_->queued_steps() : 0) <= tick;
}

template <class Step>
void Run::advance(const Step& step) {
    try {
        step();
    } catch (...) {
        broken_ = true;
        rethrow_as_step_error(*simulation_, tick_);
    }
    ++tick_;
}

void Run::step() {
    if (remote_ != nullptr) {
        send_ahead();
        if (remote_->queued_steps() > 0) return advance([&] { remote_->take_step(); });
    }
    const TickInput& input = inputs_(tick_, *simulation_);
    advance([&] { simulation_->step(input); });
}

void Run::step_with(const std::function<void(Simulation&, const TickInput&)>& step) {
    const TickInput& input = inputs_(tick_, *simulation_);
    advance([&] { step(*simulation_, input); });
}

void Run::run_ahead(Tick tick, std::function<bool(Tick)> hashed, bool invariants) {
    if (invariants && remote_ != nullptr && !remote_->can_queue_violations()) return;
    asks_invariants_ = invariants;
    ahead_to_ = tick;
    hashed_ = std::move(hashed);
    if (remote_ != nullptr) send_ahead();
}

void Run::run_to(Tick tick, const Progress& progress) {
    run_ahead(tick);
    for (const Tick start = tick_; tick_ < tick;) {
        step();
        if (progress) progress(tick_ - start, tick - start);
    }
}

void Run::send_ahead() {
    if (remote_->queued_steps() > most_queued_steps / 2) return;
    const Tick first = tick_ + remote_->queued_steps();
    Tick next = first;
    try {
        for (; next < ahead_to_ && next - tick_ < most_queued_steps; ++next) {
            if (remote_->unsent_bytes() >= most_unsent_bytes) break;
            remote_->queue_step(inputs_(next, *simulation_), hashed_ && hashed_(next + 1));
            // At the last tick anything may be asked, in any order.
            if (asks_invariants_ && next + 1 < ahead_to_) remote_->queue_violations();
            if (next - tick_ == first_batch_steps) remote_->flush();
        }
    } catch (const Error&) {
        // It is thrown again when play reaches that tick, and an earlier finding comes first.
        ahead_to_ = next;
    }
    if (next != first) remote_->flush();
}

std::string game_message(const std::exception& error) {
    const auto* step = dynamic_cast<const StepError*>(&error);
    const bool thrown_in_step =
        step != nullptr && step->in_step() && dynamic_cast<const ChildFailure*>(step) == nullptr;
    return thrown_in_step ? step->cause() : error.what();
}

}  // namespace lockstep::detail
