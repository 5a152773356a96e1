#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <lockstep/net/server.hpp>

#include "server/tick_log.hpp"
#include "wire/input_codec.hpp"
#include "wire/messages.hpp"
#include "wire/previews.hpp"

namespace lockstep::net::detail {

/// Turns the players' streams of input into ticks, on time. A tick is sealed when it is due and every active
/// player's input for it has come. A slot becomes active with its first input that is on time, so nobody
/// waits for a player who is still catching up.
///
/// After a wait the schedule moves back for everyone. Otherwise the ticks that were missed would all be due
/// at once, and every client would have to rush through them.
///
/// With a deadline, a tick is sealed without the input that is late. That player's newest values stand in,
/// and their commands go with the first tick after they come, so that no order is lost.
class Sequencer {
public:
    Sequencer(const ServerOptions& options, TickLog& log);

    /// Tick 0 is due at `due`.
    void start(Time due) { due_ = due; }
    /// Waits for this slot from the present tick on. Otherwise a slot is active by its first input on time.
    void activate(std::uint32_t slot) { queues_[slot].active = true; }
    /// The slot is absent from the present tick on. Its input for later ticks is forgotten.
    void vacate(std::uint32_t slot);

    /// The two throw `Error` for input that is malformed, out of order, too large or too far ahead.
    void begin_input(std::uint32_t slot, Tick tick);
    void add_input(std::uint32_t slot, ByteView changes);

    void set_paused(bool paused);
    void set_shared_lead(std::optional<Tick> lead);
    /// Seals the ticks that are due and complete. `held` stops time as a pause does.
    void advance(Time now, bool held);

    bool active(std::uint32_t slot) const { return queues_[slot].active; }
    std::uint32_t slots() const { return static_cast<std::uint32_t>(queues_.size()); }
    const PendingInput& pending(std::uint32_t slot) const { return queues_[slot].pending; }
    /// The ticks that its present player has missed the deadline of.
    std::uint64_t replaced(std::uint32_t slot) const { return queues_[slot].replaced; }
    bool paused() const { return paused_; }
    Time period() const { return period_; }
    /// The slots that have been overdue for more than a tick, a bit for each.
    std::uint32_t waiting() const { return waiting_; }
    /// For how long the present tick has been overdue.
    Time overdue(Time now) const { return now - due_; }
    /// With `due_us` on the caller's clock.
    Schedule schedule() const;
    /// Changes whenever an earlier `schedule` is out of date.
    std::uint64_t revision() const { return revision_; }

private:
    struct InputQueue {
        InputCodec codec;
        /// The newest of a tick that is sealed, without its commands.
        TickInput held;
        bool active = false;
        /// The tick of the next input to arrive.
        std::optional<Tick> next;
        /// Those just before `next`, and none before the present tick.
        PendingInput pending;
        /// The last tick was sealed without its input.
        bool late = false;
        std::uint64_t replaced = 0;
        /// Those that are due and in no tick yet, and the sum of their sizes.
        std::deque<Bytes> commands;
        std::size_t command_bytes = 0;

        void hold(const TickInput& input);
    };

    InputQueue empty_queue() const { return {InputCodec(1, controls_), TickInput(1, controls_)}; }
    bool has_input(const InputQueue& queue) const;
    /// The slots that the present tick still waits for.
    std::uint32_t missing(Time now) const;
    void seal();
    template <class T>
    void publish(T& part, T value);

    TickLog* log_;
    std::vector<Control> controls_;
    std::optional<Tick> last_tick_;
    std::optional<Time> deadline_;
    Time period_;
    std::vector<InputQueue> queues_;
    InputCodec codec_;
    /// When the present tick is due.
    Time due_{};
    bool paused_ = false;
    bool stopped_ = false;
    std::uint32_t waiting_ = 0;
    std::optional<Tick> shared_lead_;
    std::uint64_t revision_ = 1;
};

}  // namespace lockstep::net::detail
