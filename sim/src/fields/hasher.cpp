#include <atomic>
#include <new>

#include <lockstep/sim/base/compiler.hpp>

#ifdef LOCKSTEP_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#else
#define XXH_INLINE_ALL
LOCKSTEP_BEGIN_INTRINSICS
#include <xxhash.h>
LOCKSTEP_END_INTRINSICS
#endif

#include <lockstep/sim/fields/hasher.hpp>

namespace lockstep {
namespace {

// Only xxHash knows the size of its state, which a newer shared library may change, so it makes them on the
// heap. The last one is kept for the next hasher, so that hashing on every tick does not allocate. It is
// reset before use, and no result depends on it.
std::atomic<XXH3_state_t*> spare_xxh3_state = nullptr;

XXH3_state_t* start_xxh3_stream() {
    XXH3_state_t* state = spare_xxh3_state.exchange(nullptr);
    if (state == nullptr) state = XXH3_createState();
    if (state == nullptr) throw std::bad_alloc();
    XXH3_64bits_reset(state);
    return state;
}

}  // namespace

Hash hash_bytes(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// Defined here so that `Hasher{}` does not zero the buffers.
Hasher::Hasher() { set_for_hash(true); }

Hasher::~Hasher() {
    if (stream_ == nullptr) return;
    if (XXH3_state_t* other = spare_xxh3_state.exchange(static_cast<XXH3_state_t*>(stream_)))
        XXH3_freeState(other);
}

Hash Hasher::finish() {
    if (stream_ == nullptr) return hash_bytes(gathered());
    flush();
    return XXH3_64bits_digest(static_cast<XXH3_state_t*>(stream_));
}

void Hasher::consume(ByteView bytes) {
    if (stream_ == nullptr) stream_ = start_xxh3_stream();
    XXH3_64bits_update(static_cast<XXH3_state_t*>(stream_), bytes.data(), bytes.size());
}

}  // namespace lockstep
