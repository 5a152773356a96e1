#pragma once

#include <memory>

#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// Compresses bytes against earlier ones, such as a state against that of the tick before. It keeps its
/// working memory between calls.
class DeltaEncoder {
public:
    DeltaEncoder();
    DeltaEncoder(DeltaEncoder&&) noexcept;
    DeltaEncoder& operator=(DeltaEncoder&&) noexcept;
    ~DeltaEncoder();

    /// One zstd frame that has `base`, which may be empty, as its prefix. Throws `Error` past
    /// `limits::chunk_bytes`.
    Bytes encode(ByteView base, ByteView bytes);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The bytes that were encoded. Throws `Error` unless `delta` is a sound frame for `base`, of at most
/// `limits::chunk_bytes`.
Bytes apply_delta(ByteView base, ByteView delta);

}  // namespace lockstep
