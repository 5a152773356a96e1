#include "wire/previews.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {
namespace {

/// No guess reaches a tick this far past the sealed ones, so none is previewed.
constexpr Tick preview_ticks = limits::predicted_ticks;

}  // namespace

PreviewReceiver::PreviewReceiver(const ReplayHeader& header, Tick first_frame)
    : codec_(header.setup.players, header.controls),
      one_at_rest_(1, header.controls),
      last_frame_(codec_.last()),
      received_(first_frame),
      streams_(header.setup.players) {}

void PreviewReceiver::add(const Preview& preview) {
    if (std::uint64_t{preview.slots} >> streams_.size() != 0)
        throw Error("it previews a player who is not in the match");
    const TickInput& row = codec_.decode(preview.changes);
    for (std::uint32_t slot = 0; slot < streams_.size(); ++slot) {
        if ((preview.slots >> slot & 1) == 0) continue;
        const Tick tick = next(slot);
        if (tick - received_ >= preview_ticks) throw Error("it previews a tick that is too far ahead");
        copy_player(row, slot, streams_[slot].inputs[tick] = one_at_rest_, 0);
        streams_[slot].next = tick + 1;
    }
}

void PreviewReceiver::add(const PreviewsFrom& from) {
    if (from.slot >= streams_.size()) throw Error("it previews a player who is not in the match");
    Stream& stream = streams_[from.slot];
    stream.next = from.tick;
    stream.inputs.erase(stream.inputs.lower_bound(from.tick), stream.inputs.end());
}

TickInput PreviewReceiver::expected_frame() const {
    TickInput frame = last_frame_;
    frame.clear_commands();
    for (std::uint32_t slot = 0; slot < streams_.size(); ++slot) {
        if (const TickInput* preview = find(slot, received_)) copy_player(*preview, 0, frame, slot);
    }
    return frame;
}

void PreviewReceiver::add_frame(const TickInput& frame) {
    for (std::uint32_t slot = 0; slot < streams_.size(); ++slot) {
        std::map<Tick, TickInput>& inputs = streams_[slot].inputs;
        const auto preview = inputs.find(received_);
        if (preview == inputs.end()) continue;
        // A player who has gone takes the rest of their input along.
        const bool gone = preview->second.present(0) && !frame.present(slot);
        inputs.erase(inputs.begin(), gone ? inputs.end() : std::next(preview));
    }
    last_frame_ = frame;
    ++received_;
}

const TickInput* PreviewReceiver::find(std::uint32_t slot, Tick tick) const {
    const auto found = streams_[slot].inputs.find(tick);
    return found != streams_[slot].inputs.end() ? &found->second : nullptr;
}

Tick PreviewReceiver::end(std::uint32_t slot) const {
    return streams_[slot].inputs.empty() ? 0 : streams_[slot].inputs.rbegin()->first + 1;
}

PreviewSender::PreviewSender(const ReplayHeader& header, Tick first_frame)
    : log_codec_(header.setup.players, header.controls),
      told_(header, first_frame),
      tenancies_(header.setup.players) {}

Frame PreviewSender::recode(ByteView logged) {
    if (told_.received() % key_frame_ticks == 0) log_codec_.reset();
    const TickInput& frame = log_codec_.decode(logged);
    InputCodec codec = log_codec_;
    codec.accept(told_.expected_frame());
    told_.add_frame(frame);
    return {codec.encode(frame)};
}

std::optional<Tick> PreviewSender::due(std::uint32_t slot, const PendingInput* pending) const {
    if (pending == nullptr || pending->inputs.empty()) return std::nullopt;
    const Tick tick =
        tenancies_[slot] == pending->tenancy ? std::max(told_.next(slot), pending->first) : pending->first;
    return tick < std::min(pending->end(), told_.received() + preview_ticks) ? std::optional(tick)
                                                                             : std::nullopt;
}

bool PreviewSender::would_complete(std::span<const PendingInput* const> pending) const {
    Tick told = std::numeric_limits<Tick>::max();
    Tick known = told;
    for (std::uint32_t slot = 0; slot < pending.size(); ++slot) {
        if (pending[slot] == nullptr) continue;
        told = std::min(told, told_.next(slot));
        known = std::min(known, pending[slot]->end());
    }
    return known > told;
}

void PreviewSender::send(Link& link, std::span<const PendingInput* const> pending) {
    while (true) {
        Preview preview;
        TickInput row = told_.codec().last();
        row.clear_commands();
        for (std::uint32_t slot = 0; slot < pending.size(); ++slot) {
            const std::optional<Tick> tick = due(slot, pending[slot]);
            if (!tick) continue;
            if (const PreviewsFrom from{static_cast<std::uint8_t>(slot), *tick}; *tick != told_.next(slot)) {
                send_to_client(link, from);
                told_.add(from);
            }
            tenancies_[slot] = pending[slot]->tenancy;
            preview.slots |= 1U << slot;
            copy_player(pending[slot]->inputs[*tick - pending[slot]->first], 0, row, slot);
        }
        if (preview.slots == 0) return;
        preview.changes = told_.codec().encode(row);
        send_to_client(link, preview);
        told_.add(preview);
    }
}

}  // namespace lockstep::net::detail
