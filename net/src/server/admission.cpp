#include "server/admission.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/net/limits.hpp>

#include "secure/secrets.hpp"

namespace lockstep::net::detail {

Admission::Admission(const ServerOptions& options)
    : options_(&options), identity_(identify(options.header)), slots_(options.header.setup.players) {
    identity_.fields = options.fields;
}

void Admission::adopt_fields(const Join& join) {
    if (!identity_.fields && join.game && join.role == Role::player) identity_.fields = join.game->fields;
}

bool Admission::may_shake_hands(Time now) {
    constexpr Time second = std::chrono::seconds(1);
    const Time start = std::max(busy_until_.value_or(now), now);
    if (start >= now + second) return false;
    busy_until_ = start + second / limits::handshakes_a_second;
    return true;
}

bool Admission::has_ticket(const Peer& peer, const Join& join) const {
    if (!join.ticket || join.role != Role::player || join.ticket->slot >= slots_.size()) return false;
    const std::optional<Secret>& token = slots_[join.ticket->slot].token;
    return token && same_secret(join.ticket->token, prove(peer.channel.binding(), *token));
}

std::optional<Ending> Admission::refusal(const Peer& peer, const Join& join) const {
    if (join.players == 0 || join.players > limits::players)
        return Ending{EndReason::misbehaved, "its number of players is out of bounds"};
    if (join.name.size() > limits::name_bytes) return Ending{EndReason::misbehaved, "the name is too long"};
    if (join.simulates && !join.game) return Ending{EndReason::misbehaved, "the handshake names no game"};
    if (auto mismatch = join.game ? find_mismatch(identity_, *join.game) : std::nullopt) return mismatch;
    if (join.wants_scenes && !options_->serves_scenes)
        return Ending{EndReason::unavailable,
                      "a thin client needs a game that makes scenes, and a host that simulates"};
    if (options_->thin_only && !peer.own && (!join.wants_scenes || join.role != Role::player))
        return Ending{EndReason::unavailable, "the server takes only thin players"};
    if (!has_ticket(peer, join)) {
        if (!join.ticket || join.ticket_may_be_stale) return std::nullopt;
        return Ending{EndReason::wrong_ticket,
                      "the ticket is not that of the slot, or the slot was given up"};
    }
    const auto held = std::ranges::count(slots_, slots_[join.ticket->slot].token, &Slot::token);
    if (std::cmp_equal(held, join.players)) return std::nullopt;
    return Ending{EndReason::wrong_ticket, "the ticket is for " + std::to_string(held) +
                                               " local players, not " + std::to_string(join.players)};
}

std::vector<std::uint32_t> Admission::take_slots(const Peer& peer, const Join& join, Time now) {
    std::vector<std::uint32_t> taken;
    const auto take_where = [&](const auto& fits) {
        for (std::uint32_t slot = 0; slot < slots_.size() && taken.size() < join.players; ++slot) {
            if (fits(slots_[slot])) taken.push_back(slot);
        }
    };
    std::optional<Secret> token;
    if (has_ticket(peer, join)) {
        token = slots_[join.ticket->slot].token;
        take_where([&](const Slot& slot) { return slot.token == token; });
    } else {
        token = derive(options_->secret, "ticket", secrets_made_++);
        take_where([](const Slot& slot) { return !slot.token; });
        take_where([&](const Slot& slot) { return slot.kept_until && *slot.kept_until <= now; });
    }
    if (taken.size() < join.players) return {};
    std::ranges::sort(taken);
    for (const std::uint32_t slot : taken) {
        // A ticket is for all of its slots or none.
        const std::optional<Secret> former = slots_[slot].token;
        if (former != token)
            std::ranges::replace_if(slots_, [&](const Slot& one) { return one.token == former; }, Slot{});
        slots_[slot] = {token};
    }
    return taken;
}

bool Admission::expects_anyone(Time now) const {
    return std::ranges::any_of(slots_, [&](const Slot& slot) { return slot.kept_until > now; });
}

}  // namespace lockstep::net::detail
