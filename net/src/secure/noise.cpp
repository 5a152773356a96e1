#include "secure/noise.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <sodium.h>

#include <lockstep/sim/base/endian.hpp>

#include "secure/secrets.hpp"

namespace lockstep::net::detail {
namespace {

std::array<std::uint8_t, 12> nonce_bytes(std::uint64_t nonce) {
    std::array<std::uint8_t, 12> bytes{};
    store_little(&bytes[4], nonce);
    return bytes;
}

Secret hmac(const Secret& key, ByteView bytes) {
    Secret out{};
    crypto_auth_hmacsha256(out.data(), bytes.data(), bytes.size(), key.data());
    return out;
}

/// RFC 5869, with no info.
std::array<Secret, 3> hkdf(const Secret& salt, ByteView material) {
    const Secret key = hmac(salt, material);
    std::array<Secret, 3> outputs{};
    Bytes block;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        block.push_back(static_cast<std::uint8_t>(i + 1));
        outputs[i] = hmac(key, block);
        block.assign(outputs[i].begin(), outputs[i].end());
    }
    return outputs;
}

}  // namespace

void Cipher::encrypt(std::uint64_t nonce, ByteView associated_data, ByteView plain, Bytes& out) const {
    const std::size_t start = out.size();
    out.resize(start + plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(&out[start], nullptr, plain.data(), plain.size(),
                                              associated_data.data(), associated_data.size(), nullptr,
                                              nonce_bytes(nonce).data(), key.data());
}

std::optional<Bytes> Cipher::decrypt(std::uint64_t nonce, ByteView associated_data, ByteView sealed) const {
    if (sealed.size() < tag_bytes) return std::nullopt;
    Bytes plain(sealed.size());
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            plain.data(), nullptr, nullptr, sealed.data(), sealed.size(), associated_data.data(),
            associated_data.size(), nonce_bytes(nonce).data(), key.data()) != 0)
        return std::nullopt;
    plain.resize(sealed.size() - tag_bytes);
    return plain;
}

NoiseHandshake::NoiseHandshake(bool initiator, ByteView prologue, const Secret& shared_key,
                               const Secret& ephemeral)
    : initiator_(initiator), ephemeral_(ephemeral) {
    start_sodium();
    constexpr std::string_view protocol = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
    const Bytes name(protocol.begin(), protocol.end());
    crypto_hash_sha256(hash_.data(), name.data(), name.size());
    chaining_key_ = hash_;
    mix_hash(prologue);

    const auto [chaining_key, for_hash, key] = hkdf(chaining_key_, shared_key);
    chaining_key_ = chaining_key;
    mix_hash(for_hash);
    cipher_.key = key;
}

void NoiseHandshake::mix_hash(ByteView bytes) {
    Bytes joined(hash_.begin(), hash_.end());
    joined.insert(joined.end(), bytes.begin(), bytes.end());
    crypto_hash_sha256(hash_.data(), joined.data(), joined.size());
}

void NoiseHandshake::mix_key(ByteView material) {
    const std::array<Secret, 3> outputs = hkdf(chaining_key_, material);
    chaining_key_ = outputs[0];
    cipher_.key = outputs[1];
}

bool NoiseHandshake::mix_ephemeral(const Secret& key, bool own) {
    if (!own && crypto_scalarmult(agreed_.data(), ephemeral_.data(), key.data()) != 0) return false;
    mix_hash(key);
    mix_key(key);
    if (own != initiator_) mix_key(agreed_);
    return true;
}

Bytes NoiseHandshake::write(ByteView payload) {
    Secret key{};
    crypto_scalarmult_base(key.data(), ephemeral_.data());
    mix_ephemeral(key, true);
    Bytes message(key.begin(), key.end());
    cipher_.encrypt(0, hash_, payload, message);
    mix_hash(ByteView(message).subspan(key.size()));
    return message;
}

std::optional<Bytes> NoiseHandshake::read(ByteView message) {
    Secret key{};
    if (message.size() < key.size()) return std::nullopt;
    std::ranges::copy(message.first(key.size()), key.begin());
    NoiseHandshake next = *this;
    if (!next.mix_ephemeral(key, false)) return std::nullopt;
    std::optional<Bytes> payload = next.cipher_.decrypt(0, next.hash_, message.subspan(key.size()));
    if (!payload) return std::nullopt;
    next.mix_hash(message.subspan(key.size()));
    *this = next;
    return payload;
}

NoiseHandshake::Ciphers NoiseHandshake::split() const {
    const std::array<Secret, 3> keys = hkdf(chaining_key_, ByteView(hash_).first(0));
    return {{keys[initiator_ ? 0 : 1]}, {keys[initiator_ ? 1 : 0]}};
}

}  // namespace lockstep::net::detail
