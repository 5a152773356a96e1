#pragma once

/// Noise_NNpsk0_25519_ChaChaPoly_SHA256, as revision 34 of the Noise Protocol Framework defines it:
///
///     -> psk, e
///     <- e, ee

#include <cstddef>
#include <cstdint>
#include <optional>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// A key for ChaCha20-Poly1305. The caller gives each nonce, as Noise allows for datagrams.
struct Cipher {
    static constexpr std::size_t tag_bytes = 16;

    /// Appends to `out`. No nonce may be used twice.
    void encrypt(std::uint64_t nonce, ByteView associated_data, ByteView plain, Bytes& out) const;
    /// Nothing unless it is authentic.
    std::optional<Bytes> decrypt(std::uint64_t nonce, ByteView associated_data, ByteView sealed) const;

    Secret key{};
};

/// One side of the handshake. The initiator writes and then reads; the responder reads and then writes.
class NoiseHandshake {
public:
    struct Ciphers {
        Cipher sending;
        Cipher receiving;
    };

    NoiseHandshake(bool initiator, ByteView prologue, const Secret& shared_key,
                   const Secret& ephemeral = random_secret());

    Bytes write(ByteView payload);
    /// The payload. Nothing if the message is not authentic, and then all is as it was.
    std::optional<Bytes> read(ByteView message);

    /// The two are for after both messages. The hash is unique to this handshake.
    Ciphers split() const;
    const Secret& hash() const { return hash_; }

private:
    void mix_hash(ByteView bytes);
    void mix_key(ByteView material);
    /// The token `e`, and `ee` once both keys are known. False for a peer's key of low order.
    bool mix_ephemeral(const Secret& key, bool own);

    bool initiator_;
    Secret ephemeral_;
    Secret hash_{};
    Secret chaining_key_{};
    Cipher cipher_;
    /// The agreement of the two ephemeral keys, once the peer's has come.
    Secret agreed_{};
};

}  // namespace lockstep::net::detail
