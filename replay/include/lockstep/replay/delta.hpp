#pragma once

#include <memory>

#include <lockstep/sim/base/types.hpp>

struct ZSTD_CCtx_s;

namespace lockstep::detail {

/// Compresses bytes against earlier ones, of any size. It keeps its working memory between calls.
class DeltaEncoder {
public:
    DeltaEncoder();

    /// One zstd frame that has `base`, which may be empty, as its prefix.
    Bytes encode(ByteView base, ByteView bytes);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
};

/// Throws `Error` unless `delta` is a sound frame for `base`, of at most `limits::chunk_bytes`.
Bytes apply_delta(ByteView base, ByteView delta);

}  // namespace lockstep::detail
