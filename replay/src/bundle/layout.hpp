#pragma once

/// A bundle is a prologue, one chunk, and two whole replays. See docs/reference/replay-format.md.

#include <lockstep/replay/bundle.hpp>

#include "format/chunk.hpp"

namespace lockstep::detail {

inline constexpr ChunkType bundle_chunk_type = chunk_type("DSYN");

/// The payload of that chunk.
struct BundleContents {
    BundleSummary summary;
    std::uint64_t right_bytes = 0;
    std::uint64_t wrong_bytes = 0;

    LOCKSTEP_FIELDS(summary, right_bytes, wrong_bytes)
};

}  // namespace lockstep::detail
