#include "secure/cpace.hpp"

#include <algorithm>
#include <initializer_list>

#include <sodium.h>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/fields/varint.hpp>

#include "secure/secrets.hpp"

namespace lockstep::net::detail {
namespace {

Bytes text_bytes(std::string_view text) { return {text.begin(), text.end()}; }

/// The draft's `lv_cat`: each part after its length.
Bytes with_lengths(std::initializer_list<ByteView> parts) {
    Bytes out;
    for (const ByteView part : parts) {
        put_varint(out, part.size());
        out.insert(out.end(), part.begin(), part.end());
    }
    return out;
}

Cpace::Key sha512(ByteView bytes) {
    Cpace::Key digest{};
    crypto_hash_sha512(digest.data(), bytes.data(), bytes.size());
    return digest;
}

}  // namespace

Cpace::Cpace(std::string_view password, ByteView channel_id, ByteView session_id, const Secret& scalar)
    : session_id_(session_id.begin(), session_id.end()), scalar_(scalar) {
    start_sodium();
    // Zeros fill the hash's first block, so that the password shares it with nothing that a peer chooses.
    constexpr std::size_t block_bytes = 128;
    const Bytes domain = text_bytes("CPaceRistretto255");
    const Bytes secret = text_bytes(password);
    const Bytes padding(block_bytes - std::min(with_lengths({domain, secret}).size() + 1, block_bytes));
    const Key digest = sha512(with_lengths({domain, secret, padding, channel_id, session_id}));
    Secret generator{};
    crypto_core_ristretto255_from_hash(generator.data(), digest.data());
    const int status = crypto_scalarmult_ristretto255(share_.data(), scalar_.data(), generator.data());
    LOCKSTEP_ASSERT(status == 0, "a scalar is never zero");
}

Secret Cpace::random_scalar() {
    start_sodium();
    Secret scalar{};
    crypto_core_ristretto255_scalar_random(scalar.data());
    return scalar;
}

std::optional<Cpace::Key> Cpace::key(const Message& initiator, const Message& responder) const {
    const Secret& theirs = initiator.share == share_ ? responder.share : initiator.share;
    Secret point{};
    if (crypto_scalarmult_ristretto255(point.data(), scalar_.data(), theirs.data()) != 0) return std::nullopt;
    return sha512(with_lengths({text_bytes("CPaceRistretto255_ISK"), session_id_, point, initiator.share,
                                initiator.associated_data, responder.share, responder.associated_data}));
}

}  // namespace lockstep::net::detail
