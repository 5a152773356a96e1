#pragma once

#include <array>
#include <cstddef>

#include <lockstep/sim/fields/sink.hpp>

namespace lockstep {

/// XXH3-64 of `bytes`, with seed 0.
Hash hash_bytes(ByteView bytes);

/// Gives `hash_bytes` of all that is put into it, without storing it or allocating.
class Hasher final : public Sink {
public:
    Hasher();
    Hash finish();

private:
    void consume(ByteView bytes) override;

    bool streaming_ = false;
    alignas(64) std::array<std::byte, 640> stream_;  // xxHash's state, which keeps its header out of ours
};

}  // namespace lockstep
