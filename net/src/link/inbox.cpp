#include "link/inbox.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {

void Inbox::add(const Piece& piece) {
    constexpr std::size_t most_early_pieces = 1024;
    owes_ = true;
    if (piece.offset + piece.bytes.size() > received_ + window_ || ordered_.size() - read_ > limit_ + window_)
        return;
    if (piece.offset > received_) {
        if (early_.size() == most_early_pieces || early_bytes_ + piece.bytes.size() > window_) return;
        Bytes& held = early_[piece.offset];
        if (held.size() >= piece.bytes.size()) return;
        early_bytes_ += piece.bytes.size() - held.size();
        held.assign(piece.bytes.begin(), piece.bytes.end());
        return;
    }
    append(piece);
    for (auto first = early_.begin(); first != early_.end() && first->first <= received_;) {
        append({first->first, first->second});
        early_bytes_ -= first->second.size();
        first = early_.erase(first);
    }
}

void Inbox::append(const Piece& piece) {
    const std::uint64_t known = received_ - piece.offset;
    if (known >= piece.bytes.size()) return;
    ordered_.insert(ordered_.end(), piece.bytes.begin() + static_cast<std::ptrdiff_t>(known),
                    piece.bytes.end());
    received_ = piece.offset + piece.bytes.size();
}

std::optional<Bytes> Inbox::next() {
    const ByteView unread = ByteView(ordered_).subspan(read_);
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
    if (read_ > 4096 && read_ > ordered_.size() / 2) {
        ordered_ = Bytes(ordered_.begin() + static_cast<std::ptrdiff_t>(read_), ordered_.end());
        read_ = 0;
    }
    return message;
}

void Inbox::acknowledge(Bytes& out) {
    owes_ = false;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> runs;
    for (const auto& [offset, bytes] : early_) {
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
