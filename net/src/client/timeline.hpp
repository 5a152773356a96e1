#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <lockstep/net/client.hpp>

#include "wire/input_codec.hpp"
#include "wire/messages.hpp"
#include "wire/previews.hpp"

namespace lockstep::net::detail {

/// A client's window on the match: the inputs and agreed hashes that it still needs, how far it has played,
/// and how far its own hashes have held.
///
/// The input of tick T leads from the state of T to that of T + 1, and the hash of T is that of its state. So
/// a tick is confirmed by its agreed hash together with the input of the tick before.
class Timeline {
public:
    Timeline(const Welcome& welcome, const ClientOptions& options);

    /// The three throw `Error` for what no server would send.
    void add_frame(ByteView changes);
    void add_hashes(const std::vector<Hash>& hashes);
    void start(Tick tick);
    /// Throws `Error` unless this client predicts.
    PreviewReceiver& previews();
    const TickInput* early_input(std::uint32_t slot, Tick tick) const {
        return previews_ ? previews_->find(slot, tick) : nullptr;
    }
    /// The first tick for which the input of some player is not known, those in `own` aside.
    Tick first_unknown(const std::vector<std::uint32_t>& own) const;

    /// Null if it has not come.
    const TickInput* play();
    const TickInput* frame(Tick tick) const {
        return tick >= first_ && tick < received() ? &frames_[tick - first_] : nullptr;
    }
    void report(Hash hash);
    /// Hands out the ticks that are confirmed; with `all`, even those that have not been played.
    void confirm(std::vector<ClientEvent>& events, bool all);

    bool started() const { return started_; }
    Tick played() const { return played_; }
    /// The first tick with no input yet.
    Tick received() const { return first_ + static_cast<Tick>(frames_.size()); }
    /// The first tick whose own hash is not known to be right.
    Tick unsettled() const { return simulates_ ? unsettled_ : played_; }
    /// Its own hash of `unsettled` is wrong.
    bool diverged() const { return diverged_; }
    bool has_confirmed(Tick tick) const { return next_confirmed_ > tick; }
    /// Each is false while so much is buffered that the server should wait.
    bool takes_frames() const { return frames_.size() < buffered_ticks; }
    bool takes_hashes() const { return agreed_.size() < buffered_ticks; }

private:
    Tick agreed_end() const { return first_ + static_cast<Tick>(agreed_.size()); }
    void settle();
    void forget();

    InputCodec codec_;
    std::optional<PreviewReceiver> previews_;
    bool simulates_;
    /// The tick of the first of both `frames_` and `agreed_`.
    Tick first_;
    std::deque<TickInput> frames_;
    std::deque<Hash> agreed_;

    bool started_ = false;
    /// The tick of the last `start`; before any, the least that it can be.
    Tick start_;
    Tick played_;
    Tick reported_;
    Tick unsettled_;
    /// From `unsettled_` on, unless it has diverged.
    std::deque<Hash> own_;
    bool diverged_ = false;

    std::optional<Tick> next_confirmed_;
    /// The next `Confirmed` opens a recording.
    bool opens_;
};

}  // namespace lockstep::net::detail
