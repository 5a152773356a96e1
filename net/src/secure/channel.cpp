#include "secure/channel.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/net/greeting.hpp>
#include <lockstep/net/limits.hpp>

namespace lockstep::net::detail {
namespace {

using PacketKind = HandshakePacket::Kind;

static_assert(Link::datagram_bytes + Sealer::overhead_bytes == limits::datagram_bytes);

/// A sealed datagram starts with this many of its nonce's low bits, highest first.
constexpr std::uint64_t nonce_span = 1U << 15;

HandshakePacket::Nonce random_nonce() {
    HandshakePacket::Nonce nonce{};
    std::copy_n(random_secret().begin(), nonce.size(), nonce.begin());
    return nonce;
}

/// All that was said before the shares is bound into the key, so nobody can have changed it.
Cpace start_cpace(const std::string& password, const HandshakePacket& greeting) {
    Bytes session(greeting.nonce.begin(), greeting.nonce.end());
    session.insert(session.end(), greeting.cookie.begin(), greeting.cookie.end());
    return {password, encode(greeting), session};
}

NoiseHandshake start_noise(bool initiator, const Cpace::Key& key) {
    constexpr std::string_view prologue = "lockstep";
    Secret shared_key{};
    std::copy_n(key.begin(), shared_key.size(), shared_key.begin());
    return {initiator, Bytes(prologue.begin(), prologue.end()), shared_key};
}

/// The share that `body` starts with. A body that is too short gives the identity, which is refused.
Cpace::Message share_in(ByteView body) {
    Cpace::Message message;
    if (body.size() >= message.share.size())
        std::copy_n(body.begin(), message.share.size(), message.share.begin());
    return message;
}

}  // namespace

Bytes Sealer::seal(ByteView plain) {
    const std::uint64_t low = sent_ % nonce_span;
    Bytes out{static_cast<std::uint8_t>(low >> 8), static_cast<std::uint8_t>(low)};
    ciphers_.sending.encrypt(sent_++, {}, plain, out);
    return out;
}

// The nonce is the first one with these low bits that is not below the window, as in RFC 9147. That leaves
// room for over 31,000 lost datagrams in a row, which is more than a link sends within the longest timeout.
std::optional<Bytes> Sealer::open(ByteView datagram) {
    if (datagram.size() < overhead_bytes || datagram.size() > limits::datagram_bytes) return std::nullopt;
    const std::uint64_t low = std::uint64_t{datagram[0]} << 8 | datagram[1];
    const std::uint64_t oldest = next_ - std::min<std::uint64_t>(next_, window);
    const std::uint64_t nonce = oldest + (low - oldest) % nonce_span;
    if (low >= nonce_span || (nonce < next_ && opened_[static_cast<std::size_t>(next_ - 1 - nonce)]))
        return std::nullopt;
    std::optional<Bytes> plain = ciphers_.receiving.decrypt(nonce, {}, datagram.subspan(2));
    if (!plain) return std::nullopt;
    if (nonce >= next_) {
        opened_ <<= static_cast<std::size_t>(nonce + 1 - next_);
        next_ = nonce + 1;
    }
    opened_.set(static_cast<std::size_t>(next_ - 1 - nonce));
    return plain;
}

std::optional<Bytes> Channel::unseal(ByteView datagram) {
    std::optional<Bytes> plain = sealer_ ? sealer_->open(datagram) : std::nullopt;
    if (!plain) return std::nullopt;
    open_ = true;
    traffic_.bytes_received += datagram.size();
    return plain;
}

void Channel::take_keys(const NoiseHandshake& noise) {
    sealer_.emplace(noise.split());
    binding_ = noise.hash();
}

std::vector<Bytes> Channel::send(Time now, Link& link, const std::optional<HandshakePacket>& handshake) {
    std::vector<Bytes> datagrams;
    if (open_) {
        datagrams = link.flush(now);
        for (Bytes& datagram : datagrams) datagram = seal(datagram);
    } else if (handshake) {
        datagrams.push_back(encode(*handshake));
    }
    for (const Bytes& datagram : datagrams) traffic_.bytes_sent += datagram.size();
    return datagrams;
}

ClientChannel::ClientChannel(std::string password)
    : password_(std::move(password)), packet_{.nonce = random_nonce()} {}

std::optional<Bytes> ClientChannel::receive(ByteView datagram) {
    const std::optional<HandshakePacket> packet = decode_handshake(datagram);
    if (!packet) return unseal(datagram);
    if (failure_ || packet->nonce != packet_.nonce) return std::nullopt;
    if (packet_.kind == PacketKind::hello && packet->kind == PacketKind::greeting) {
        take_greeting(*packet);
    } else if (packet_.kind == PacketKind::share && packet->kind == PacketKind::answer &&
               packet->cookie == packet_.cookie) {
        take_answer(packet->body);
    } else {
        return std::nullopt;
    }
    traffic_.bytes_received += datagram.size();
    sent_.reset();
    return std::nullopt;
}

void ClientChannel::take_greeting(const HandshakePacket& greeting) {
    if (greeting.protocol != protocol_version) {
        failure_ = other_protocol(greeting.protocol);
        return;
    }
    const Secret& share = cpace_.emplace(start_cpace(password_, greeting)).share();
    packet_.kind = PacketKind::share;
    packet_.cookie = greeting.cookie;
    packet_.body.assign(share.begin(), share.end());
}

void ClientChannel::take_answer(ByteView body) {
    packet_.body.clear();
    if (const auto key = cpace_->key({cpace_->share()}, share_in(body))) {
        NoiseHandshake noise = start_noise(false, *key);
        if (noise.read(body.subspan(sizeof(Secret)))) {
            packet_.kind = PacketKind::confirmation;
            packet_.body = noise.write({});
            return take_keys(noise);
        }
    }
    packet_.kind = PacketKind::refusal;
    failure_ =
        Ending{EndReason::wrong_password, password_.empty() ? "the match needs a password"
                                                            : "the password is wrong, or the match has none"};
}

std::vector<Bytes> ClientChannel::flush(Time now, Link& link) {
    const bool due = !sent_ || now - *sent_ >= handshake_interval;
    if (due) sent_ = now;
    return send(now, link, due ? std::optional(packet_) : std::nullopt);
}

ServerChannel::ServerChannel(std::string password, std::string_view game)
    : password_(std::move(password)), greeting_{.kind = PacketKind::greeting, .cookie = random_nonce()} {
    game = game.substr(0, HandshakePacket::most_body_bytes);
    greeting_.body.assign(game.begin(), game.end());
}

std::optional<Bytes> ServerChannel::receive(ByteView datagram, const std::function<bool()>& may_answer) {
    const std::optional<HandshakePacket> packet = decode_handshake(datagram);
    if (!packet) return unseal(datagram);
    if (open_ || failure_) return std::nullopt;
    traffic_.bytes_received += datagram.size();
    if (packet->kind == PacketKind::hello && !answer_) {
        reply_ = greeting_;
        reply_->nonce = packet->nonce;
    }
    if (packet->cookie != greeting_.cookie) return std::nullopt;
    if (packet->kind == PacketKind::share) {
        if (!answer_ && may_answer()) answer(*packet);
        reply_ = answer_;
    } else if (packet->kind == PacketKind::confirmation && noise_ && noise_->read(packet->body)) {
        take_keys(*noise_);
        open_ = true;
    } else if (packet->kind == PacketKind::refusal) {
        failure_ =
            Ending{EndReason::wrong_password, password_.empty() ? "it has a password, and the match has none"
                                                                : "the password is wrong or missing"};
    }
    return std::nullopt;
}

void ServerChannel::answer(const HandshakePacket& share) {
    greeting_.nonce = share.nonce;
    const Cpace cpace = start_cpace(password_, greeting_);
    const auto key = cpace.key(share_in(share.body), {cpace.share()});
    if (!key) {
        failure_ = Ending{EndReason::misbehaved, "its share of the key is not valid"};
        return;
    }
    Bytes body = noise_.emplace(start_noise(true, *key)).write({});
    body.insert(body.begin(), cpace.share().begin(), cpace.share().end());
    answer_ = {PacketKind::answer, protocol_version, share.nonce, share.cookie, std::move(body)};
}

std::vector<Bytes> ServerChannel::flush(Time now, Link& link) {
    return send(now, link, std::exchange(reply_, {}));
}

}  // namespace lockstep::net::detail
