#include <new>

#ifdef LOCKSTEP_XXHASH_DISPATCH
#define XXH_STATIC_LINKING_ONLY
#include <xxh_x86dispatch.h>
#else
#if defined(__AVX512F__) && !defined(__clang__) && defined(__GNUC__)
// g++ 12 warns of the deliberately undefined operands in its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#include <lockstep/sim/fields/hasher.hpp>

namespace lockstep {
namespace {

XXH3_state_t* xxh3_state(std::byte* storage) {
    return std::launder(reinterpret_cast<XXH3_state_t*>(storage));
}

}  // namespace

Hash hash_bytes(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// Defined here so that `Hasher{}` does not zero the buffers.
Hasher::Hasher() = default;

Hash Hasher::finish() {
    if (!streaming_) return hash_bytes(gathered());
    flush();
    return XXH3_64bits_digest(xxh3_state(stream_.data()));
}

void Hasher::consume(ByteView bytes) {
    static_assert(sizeof(XXH3_state_t) <= sizeof stream_ && alignof(XXH3_state_t) <= 64);
    if (!streaming_) {
        XXH3_64bits_reset(new (stream_.data()) XXH3_state_t{});
        streaming_ = true;
    }
    XXH3_64bits_update(xxh3_state(stream_.data()), bytes.data(), bytes.size());
}

}  // namespace lockstep
