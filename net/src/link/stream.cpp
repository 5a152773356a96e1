#include "link/stream.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {

namespace {

/// Whether to drop the `spent` bytes at the front of a buffer. That copies the rest, so it waits until they
/// are half of the buffer, which keeps the cost of each byte constant, and leaves a small buffer alone.
bool worth_compacting(std::size_t spent, std::size_t size) { return spent >= 4096 && spent >= size / 2; }

}  // namespace

void SendBuffer::push(ByteView message) {
    put_varint(buffer_, message.size());
    buffer_.insert(buffer_.end(), message.begin(), message.end());
}

void SendBuffer::acknowledge(std::uint64_t begin, std::uint64_t end) {
    if (end > sent_) throw Error("a packet acknowledges what was never sent");
    auto segment = std::ranges::lower_bound(in_flight_, begin, {}, &Segment::begin);
    for (; segment != in_flight_.end() && segment->end <= end; ++segment) segment->arrived = true;
    for (; !in_flight_.empty() && in_flight_.front().arrived; in_flight_.pop_front())
        acknowledged_ = in_flight_.front().end;

    const auto spent = static_cast<std::size_t>(acknowledged_ - base_);
    if (!worth_compacting(spent, buffer_.size())) return;
    buffer_ = Bytes(buffer_.begin() + static_cast<std::ptrdiff_t>(spent), buffer_.end());
    base_ = acknowledged_;
}

bool SendBuffer::has_due(Time now, const ResendRule& resend) const {
    return std::ranges::any_of(in_flight_, [&](const Segment& one) { return one.due(now, resend); });
}

// A piece starts at the oldest segment that is due, and takes in those after it for as long as they are due
// and fit. If that reaches the end of what was ever sent, new bytes fill the rest. So the usual datagram
// carries the last few ticks and the new one as a single piece, under one header.
std::optional<Piece> SendBuffer::take(Time now, const ResendRule& resend, std::size_t room) {
    const auto due = [&](const Segment& one) { return one.due(now, resend); };
    auto segment = std::ranges::find_if(in_flight_, due);
    const std::uint64_t begin = segment == in_flight_.end() ? sent_ : segment->begin;
    std::uint64_t stop = begin;
    for (; segment != in_flight_.end() && due(*segment) && segment->end - begin <= room; ++segment) {
        segment->sent = now;
        stop = segment->end;
    }
    if (stop == sent_ && has_new() && stop - begin < room) {
        stop = std::min({end(), begin + room, acknowledged_ + window_});
        in_flight_.push_back({sent_, stop, now, now});
        sent_ = stop;
    }
    if (stop == begin) return std::nullopt;
    return Piece{begin, ByteView(buffer_).subspan(static_cast<std::size_t>(begin - base_),
                                                  static_cast<std::size_t>(stop - begin))};
}

void ReceiveBuffer::add(const Piece& piece) {
    // The window bounds only the bytes, and a peer could otherwise fill the map with pieces of one byte.
    constexpr std::size_t most_early_pieces = 1024;
    owes_acknowledgement_ = true;
    if (piece.offset + piece.bytes.size() > received_ + window_ || ordered_.size() - read_ > limit_ + window_)
        return;
    if (piece.offset > received_) {
        if (out_of_order_.size() == most_early_pieces || out_of_order_bytes_ + piece.bytes.size() > window_)
            return;
        Bytes& held = out_of_order_[piece.offset];
        if (held.size() >= piece.bytes.size()) return;
        out_of_order_bytes_ += piece.bytes.size() - held.size();
        held.assign(piece.bytes.begin(), piece.bytes.end());
        return;
    }
    append(piece);
    for (auto first = out_of_order_.begin(); first != out_of_order_.end() && first->first <= received_;) {
        append({first->first, first->second});
        out_of_order_bytes_ -= first->second.size();
        first = out_of_order_.erase(first);
    }
}

void ReceiveBuffer::append(const Piece& piece) {
    const std::uint64_t known = received_ - piece.offset;
    if (known >= piece.bytes.size()) return;
    ordered_.insert(ordered_.end(), piece.bytes.begin() + static_cast<std::ptrdiff_t>(known),
                    piece.bytes.end());
    received_ = piece.offset + piece.bytes.size();
}

std::optional<Bytes> ReceiveBuffer::next() {
    const ByteView unread = ByteView(ordered_).subspan(read_);
    // The length itself may not have come in full: every byte of a varint but the last has its top bit set.
    if (unread.size() < 8 && std::ranges::all_of(unread, [](std::uint8_t byte) { return byte >= 0x80; }))
        return std::nullopt;
    Source source(unread);
    const std::uint64_t size = get_varint(source);
    if (size > limit_) {
        throw Error("a message has " + std::to_string(size) + " bytes, and the limit is " +
                    std::to_string(limit_));
    }
    if (size > source.remaining()) return std::nullopt;
    const ByteView bytes = source.take(size);
    Bytes message(bytes.begin(), bytes.end());
    read_ += source.offset();
    if (worth_compacting(read_, ordered_.size())) {
        ordered_ = Bytes(ordered_.begin() + static_cast<std::ptrdiff_t>(read_), ordered_.end());
        read_ = 0;
    }
    return message;
}

void ReceiveBuffer::acknowledge(Bytes& out) {
    owes_acknowledgement_ = false;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> runs;
    for (const auto& [offset, bytes] : out_of_order_) {
        if (!runs.empty() && offset <= runs.back().second) {
            runs.back().second = std::max(runs.back().second, offset + bytes.size());
        } else if (runs.size() < most_runs) {
            runs.emplace_back(offset, offset + bytes.size());
        }
    }
    put_varint(out, received_ * 2 + (runs.empty() ? 0 : 1));
    if (!runs.empty()) put_varint(out, runs.size());
    std::uint64_t last = received_;
    for (const auto& [begin, end] : runs) {
        put_varint(out, begin - last);
        put_varint(out, end - begin);
        last = end;
    }
}

}  // namespace lockstep::net::detail
