#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <lockstep/net/server.hpp>

#include "server/log.hpp"
#include "wire/input_codec.hpp"
#include "wire/messages.hpp"

namespace lockstep::net::detail {

/// Turns the players' streams of input into ticks, on time. A tick waits for every seated player, and a wait
/// moves the schedule back for everyone.
class Sequencer {
public:
    Sequencer(const ServerOptions& options, Log& log);

    /// Tick 0 is due at `due`.
    void start(Time due) { due_ = due; }
    /// Waits for this slot from the present tick on. Otherwise a slot is seated by its first input on time.
    void seat(std::uint32_t slot) { seats_[slot].seated = true; }
    /// The slot is absent from the present tick on. Its input for later ticks is forgotten.
    void vacate(std::uint32_t slot);

    /// The two throw `Error` for input that is malformed, out of order, too large or too far ahead.
    void begin_input(std::uint32_t slot, Tick tick);
    void add_input(std::uint32_t slot, ByteView changes);

    void set_paused(bool paused);
    /// Seals the ticks that are due and complete. `held` stops time as a pause does.
    void advance(Time now, bool held);

    bool seated(std::uint32_t slot) const { return seats_[slot].seated; }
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
    struct Seat {
        InputCodec codec;
        bool seated = false;
        /// The tick of the next input to arrive.
        std::optional<Tick> next;
        /// Those just before `next`, and none before the present tick.
        std::deque<TickInput> inputs;
    };

    bool has_input(const Seat& seat) const;
    std::uint32_t missing() const;
    void seal();
    template <class T>
    void publish(T& part, T value);

    Log* log_;
    std::vector<Control> controls_;
    std::optional<Tick> last_tick_;
    Time period_;
    std::vector<Seat> seats_;
    InputCodec codec_;
    /// When the present tick is due.
    Time due_{};
    bool paused_ = false;
    bool stopped_ = false;
    std::uint32_t waiting_ = 0;
    std::uint64_t revision_ = 1;
};

}  // namespace lockstep::net::detail
