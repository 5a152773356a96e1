#pragma once

#include <optional>

#include <zstd.h>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::detail {

/// The size that a zstd frame says it decompresses to. Nothing if it states none.
inline std::optional<std::uint64_t> stated_size(ByteView frame) {
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) return std::nullopt;
    return size;
}

/// Whether `frame` is long enough to give `size` bytes: a block gives at most 128 KiB, and takes at least 4
/// bytes.
inline bool could_decompress_to(ByteView frame, std::uint64_t size) {
    return size <= frame.size() * std::uint64_t{32 << 10};
}

}  // namespace lockstep::detail
