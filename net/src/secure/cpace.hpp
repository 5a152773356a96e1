#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// One side of CPace over ristretto255 and SHA-512, in its initiator and responder setting, as the IRTF's
/// draft-irtf-cfrg-cpace defines it. It is a Diffie-Hellman exchange whose generator is a hash of the
/// password. So the two sides get one key only if they have one password, and the shares that travel are
/// random points whatever that is: a listener has nothing to test a guess against.
class Cpace {
public:
    using Key = std::array<std::uint8_t, 64>;

    /// What one side sends.
    struct Message {
        Secret share{};
        ByteView associated_data;
    };

    /// Both sides need the same first three. `scalar` is this side's secret.
    Cpace(std::string_view password, ByteView channel_id, ByteView session_id,
          const Secret& scalar = random_scalar());

    static Secret random_scalar();

    const Secret& share() const { return share_; }
    /// The intermediate session key. One of the two is this side's own. Nothing if the other's share is no
    /// point, or the identity.
    std::optional<Key> key(const Message& initiator, const Message& responder) const;

private:
    Bytes session_id_;
    Secret scalar_;
    Secret share_{};
};

}  // namespace lockstep::net::detail
