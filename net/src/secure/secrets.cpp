#include "secure/secrets.hpp"

#include <sodium.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net {
namespace {

/// BLAKE2b-256.
Secret keyed_hash(const Secret& key, std::string_view purpose, ByteView bytes) {
    detail::start_sodium();
    Bytes message(purpose.begin(), purpose.end());
    message.push_back(0);
    message.insert(message.end(), bytes.begin(), bytes.end());
    Secret out{};
    crypto_generichash(out.data(), out.size(), message.data(), message.size(), key.data(), key.size());
    return out;
}

}  // namespace

Secret random_secret() {
    detail::start_sodium();
    Secret secret{};
    randombytes_buf(secret.data(), secret.size());
    return secret;
}

namespace detail {

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw Error("libsodium cannot start, so there is no source of secrets");
}

Secret derive(const Secret& root, std::string_view purpose, std::uint64_t number) {
    const std::string digits = std::to_string(number);
    return keyed_hash(root, purpose, Bytes(digits.begin(), digits.end()));
}

Secret prove(const Secret& binding, const Secret& token) { return keyed_hash(binding, "token", token); }

bool same_secret(const Secret& a, const Secret& b) {
    return sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace detail
}  // namespace lockstep::net
