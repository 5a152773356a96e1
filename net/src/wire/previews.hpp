#pragma once

/// Both ends of the stream that passes each player's input on as soon as the server has it. A tick is sealed
/// only once the slowest player's input has come, so without this a guest would hear of the host's press a
/// whole round trip late. A preview only improves a guess: the sealed `Frame` decides. That is then sent as
/// its changes from the previews, which are mostly none, so that no input travels twice.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "wire/input_codec.hpp"
#include "wire/messages.hpp"

namespace lockstep::net::detail {

/// One slot's input for the ticks that are not sealed.
struct PendingInput {
    /// Changes whenever the slot is vacated.
    std::uint32_t tenancy = 0;
    /// The tick of the first.
    Tick first = 0;
    std::deque<TickInput> inputs;

    Tick end() const { return first + static_cast<Tick>(inputs.size()); }
};

/// What a client that predicts has been told.
class PreviewReceiver {
public:
    /// `first_frame` is the tick of the first frame to come.
    PreviewReceiver(const ReplayHeader& header, Tick first_frame);

    /// The two throw `Error` for what no server would send.
    void add(const Preview& preview);
    void add(const PreviewsFrom& from);
    /// What the next frame is coded against: its previews, and for any other slot the frame before.
    TickInput expected_frame() const;
    void add_frame(const TickInput& frame);

    /// That player's input, as player 0, or null.
    const TickInput* find(std::uint32_t slot, Tick tick) const;
    /// One past the slot's last preview, or 0.
    Tick end(std::uint32_t slot) const;
    /// The tick that the slot's next preview is taken for.
    Tick next(std::uint32_t slot) const { return std::max(streams_[slot].next, received_); }
    /// The first tick with no frame.
    Tick received() const { return received_; }
    const InputCodec& codec() const { return codec_; }

private:
    struct Stream {
        Tick next = 0;
        std::map<Tick, TickInput> inputs;
    };

    InputCodec codec_;
    TickInput one_at_rest_;
    TickInput last_frame_;
    Tick received_;
    std::vector<Stream> streams_;
};

/// It keeps a copy of the client's receiver, and tells that all that it tells the client.
class PreviewSender {
public:
    PreviewSender(const ReplayHeader& header, Tick first_frame);

    /// The next frame of the log, as this client is to get it.
    Frame recode(ByteView logged);
    /// Sends what is new of `pending`, which is by slot and null for the client's own. Every sealed frame
    /// must have been sent.
    void send(Link& link, std::span<const PendingInput* const> pending);
    /// Whether `send` would complete a tick: tell the last of its input that the client has to guess.
    bool would_complete(std::span<const PendingInput* const> pending) const;

private:
    /// The tick of the slot's input that is to go next, if there is any.
    std::optional<Tick> due(std::uint32_t slot, const PendingInput* pending) const;

    InputCodec log_codec_;
    PreviewReceiver told_;
    std::vector<std::uint32_t> tenancies_;
};

}  // namespace lockstep::net::detail
