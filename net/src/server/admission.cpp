#include "server/admission.hpp"

#include <algorithm>

#include <lockstep/net/limits.hpp>

#include "wire/secrets.hpp"

namespace lockstep::net::detail {

Admission::Admission(const ServerOptions& options)
    : options_(&options), identity_(identify(options.header)), slots_(options.header.setup.players) {
    identity_.fields = options.fields;
}

void Admission::adopt_fields(const Join& join) {
    if (!identity_.fields && join.game && join.role == Role::player) identity_.fields = join.game->fields;
}

Secret Admission::new_challenge() { return derive(options_->secret, "challenge", secrets_made_++); }

std::optional<Ending> Admission::refusal(const Peer& peer, const Join& join) const {
    // The password comes first, so that a stranger learns no more than the game's name.
    if (!peer.own && !options_->password.empty() &&
        !same_secret(join.password_proof, prove(peer.challenge, options_->password)))
        return Ending{EndReason::wrong_password, "the password is wrong or missing"};
    if (join.name.size() > limits::name_bytes) return Ending{EndReason::misbehaved, "the name is too long"};
    if (join.simulates && !join.game) return Ending{EndReason::misbehaved, "the handshake names no game"};
    if (auto mismatch = join.game ? find_mismatch(identity_, *join.game) : std::nullopt) return mismatch;
    if (join.wants_scenes && !options_->serves_scenes)
        return Ending{EndReason::unavailable,
                      "a thin client needs a game that makes scenes, and a host that simulates"};
    if (!join.ticket) return std::nullopt;
    const auto token = join.ticket->slot < slots_.size() ? slots_[join.ticket->slot].token : std::nullopt;
    if (join.role == Role::player && token && same_secret(join.ticket->token, prove(peer.challenge, *token)))
        return std::nullopt;
    return Ending{EndReason::wrong_ticket, "the ticket is not that of the slot, or the slot was given up"};
}

std::optional<Ticket> Admission::take_slot(const Join& join, Time now) {
    if (join.ticket) {
        Slot& own = slots_[join.ticket->slot];
        own.kept_until.reset();
        return Ticket{join.ticket->slot, *own.token};
    }
    auto slot = std::ranges::find_if(slots_, [](const Slot& one) { return !one.token; });
    if (slot == slots_.end())
        slot = std::ranges::find_if(
            slots_, [&](const Slot& one) { return one.kept_until && *one.kept_until <= now; });
    if (slot == slots_.end()) return std::nullopt;
    *slot = {derive(options_->secret, "ticket", secrets_made_++)};
    return Ticket{static_cast<std::uint32_t>(slot - slots_.begin()), *slot->token};
}

bool Admission::expects_anyone(Time now) const {
    return std::ranges::any_of(slots_, [&](const Slot& slot) { return slot.kept_until > now; });
}

}  // namespace lockstep::net::detail
