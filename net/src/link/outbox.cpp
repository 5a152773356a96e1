#include "link/outbox.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {

void Outbox::push(ByteView message) {
    put_varint(buffer_, message.size());
    buffer_.insert(buffer_.end(), message.begin(), message.end());
}

void Outbox::acknowledge(std::uint64_t begin, std::uint64_t end) {
    if (end > sent_) throw Error("a packet acknowledges what was never sent");
    auto segment = std::ranges::lower_bound(flight_, begin, {}, &Segment::begin);
    for (; segment != flight_.end() && segment->end <= end; ++segment) segment->arrived = true;
    for (; !flight_.empty() && flight_.front().arrived; flight_.pop_front())
        acknowledged_ = flight_.front().end;

    const auto spent = static_cast<std::ptrdiff_t>(acknowledged_ - base_);
    if (spent < 4096 || spent < std::ssize(buffer_) / 2) return;
    buffer_ = Bytes(buffer_.begin() + spent, buffer_.end());
    base_ = acknowledged_;
}

bool Outbox::has_due(Time now, const Resend& resend) const {
    return std::ranges::any_of(flight_, [&](const Segment& one) { return one.due(now, resend); });
}

std::optional<Piece> Outbox::take(Time now, const Resend& resend, std::size_t room) {
    const auto due = [&](const Segment& one) { return one.due(now, resend); };
    auto segment = std::ranges::find_if(flight_, due);
    const std::uint64_t begin = segment == flight_.end() ? sent_ : segment->begin;
    std::uint64_t stop = begin;
    for (; segment != flight_.end() && due(*segment) && segment->end - begin <= room; ++segment) {
        segment->sent = now;
        stop = segment->end;
    }
    if (stop == sent_ && has_new() && stop - begin < room) {
        stop = std::min({end(), begin + room, acknowledged_ + window_});
        flight_.push_back({sent_, stop, now, now});
        sent_ = stop;
    }
    if (stop == begin) return std::nullopt;
    return Piece{begin, ByteView(buffer_).subspan(static_cast<std::size_t>(begin - base_),
                                                  static_cast<std::size_t>(stop - begin))};
}

}  // namespace lockstep::net::detail
