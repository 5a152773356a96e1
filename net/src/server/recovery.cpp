#include "server/recovery.hpp"

#include <algorithm>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

Recovery::Request Recovery::ask(Peer& peer, Tick tick, bool exact, Time now) {
    const Request request{peer.id, ++requests_made_, now};
    peer.owed_states.insert(request.id);
    peer.link.set_limit(Lane::bulk, limits::state_bytes + 64);
    peer.send(StateWanted{request.id, tick, exact});
    return request;
}

bool Recovery::is_owed(const Request& request) const {
    const Peer* peer = find_in_match(*peers_, request.peer);
    return peer != nullptr && peer->owed_states.contains(request.id);
}

void Recovery::open_inquiry(const Verdict& verdict, Time now) {
    Peer& wrong = peers_->at(verdict.wrong);
    Inquiry inquiry{
        {verdict.tick, verdict.undecided, {wrong.member, verdict.hashes}, {{}, {verdict.right_hash}}},
        ask(wrong, verdict.tick, true, now)};
    if (Peer* right = find_in_match(*peers_, verdict.right)) {
        inquiry.evidence.right.member = right->member;
        inquiry.right = ask(*right, verdict.tick, true, now);
    }
    inquiries_.push_back(std::move(inquiry));
}

void Recovery::note_hash(PeerId peer, Hash hash) {
    constexpr std::size_t most_hashes = 4096;
    for (Inquiry& inquiry : inquiries_) {
        std::vector<Hash>& hashes = inquiry.evidence.wrong.hashes;
        if (inquiry.wrong.peer == peer && hashes.size() < most_hashes) hashes.push_back(hash);
    }
}

void Recovery::take_state(Peer& peer, State state) {
    if (peer.owed_states.erase(state.request) == 0) throw Error("it sent a state that nobody asked for");
    if (peer.owed_states.empty()) peer.link.set_limit(Lane::bulk, 0);
    if (order_ && order_->request.id == state.request) {
        if (!state.state.empty() && state.tick < order_->earliest_tick)
            throw Error("it sent an older state than it was asked for");
        order_->answer = std::move(state);
        return;
    }
    for (Inquiry& inquiry : inquiries_) {
        if (state.tick != inquiry.evidence.tick) continue;
        if (inquiry.wrong.id == state.request) {
            inquiry.evidence.wrong.state.swap(state.state);
        } else if (inquiry.right && inquiry.right->id == state.request) {
            inquiry.evidence.right.state.swap(state.state);
        }
    }
}

std::vector<Recovery::Closed> Recovery::close_inquiries(Time now) {
    std::vector<Closed> closed;
    for (auto inquiry = inquiries_.begin(); inquiry != inquiries_.end();) {
        if ((is_owed(inquiry->wrong) || (inquiry->right && is_owed(*inquiry->right))) &&
            !is_late(inquiry->wrong, now)) {
            ++inquiry;
            continue;
        }
        closed.push_back({inquiry->wrong.peer, std::move(inquiry->evidence)});
        inquiry = inquiries_.erase(inquiry);
    }
    return closed;
}

std::optional<Tick> Recovery::oldest_inquiry() const {
    std::optional<Tick> oldest;
    for (const Inquiry& inquiry : inquiries_)
        oldest = std::min(oldest.value_or(inquiry.evidence.tick), inquiry.evidence.tick);
    return oldest;
}

Recovery::Supply Recovery::fetch(Tick tick, Time now) {
    if (!order_) {
        Peer* source = find_in_match(*peers_, arbiter_->best_witness());
        if (source == nullptr || (last_order_ && now - *last_order_ < std::chrono::milliseconds(250)))
            return {};
        order_ = Order{ask(*source, tick, false, now), tick, source->starts};
        last_order_ = now;
        return {};
    }
    const Peer* source = find_in_match(*peers_, order_->request.peer);
    const auto unchecked = arbiter_->unchecked(order_->request.peer);
    Supply supply;
    if (source != nullptr && unchecked && source->starts == order_->starts) {
        if (order_->answer && (order_->answer->state.empty() || order_->answer->tick < *unchecked)) {
            supply.state = std::move(order_->answer);
        } else if (is_late(order_->request, now) && !source->own) {
            supply.defaulter = source->id;
        } else {
            return {};
        }
    }
    order_.reset();
    return supply;
}

}  // namespace lockstep::net::detail
