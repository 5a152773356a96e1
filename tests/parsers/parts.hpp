#pragma once

/// An input of several parts, such as chunks or messages. A separator stands in for their lengths, so that a
/// mutation may grow or shrink one and leave the rest whole.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::parsers {

inline constexpr std::string_view part_separator = "\n-8<-\n";

inline Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string text_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

inline void append(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

inline void add_part(Bytes& input, ByteView head, ByteView body = {}) {
    append(input, head);
    append(input, body);
    append(input, bytes_of(part_separator));
}

/// Those of at least `least_bytes`.
inline std::vector<ByteView> parts_of(ByteView input, std::size_t least_bytes = 1) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    std::vector<ByteView> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(part_separator, start), text.size());
        if (end - start >= least_bytes) parts.push_back(input.subspan(start, end - start));
        start = end + part_separator.size();
    }
    return parts;
}

}  // namespace lockstep::parsers
