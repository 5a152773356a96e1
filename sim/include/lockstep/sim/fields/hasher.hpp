#pragma once

#include <lockstep/sim/fields/sink.hpp>

namespace lockstep {

/// XXH3-64 of `bytes`, with seed 0.
Hash hash_bytes(ByteView bytes);

/// Gives `hash_bytes` of all that is put into it, without storing it. It allocates only for the first long
/// input of the process, or while another hasher is at work.
class Hasher final : public Sink {
public:
    Hasher();
    ~Hasher();
    Hash finish();

private:
    void consume(ByteView bytes) override;

    /// xxHash's state, once the input has outgrown the sink's buffer.
    void* stream_ = nullptr;
};

}  // namespace lockstep
