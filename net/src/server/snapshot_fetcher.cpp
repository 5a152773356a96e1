#include "server/snapshot_fetcher.hpp"

#include <algorithm>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

SnapshotFetcher::Request SnapshotFetcher::ask(Peer& peer, Tick tick, bool exact, Time now) {
    const Request request{peer.id, ++requests_made_, now};
    peer.owed_states.insert(request.id);
    peer.link.set_limit(Lane::bulk, limits::state_bytes + message_overhead_bytes);
    peer.send(StateWanted{request.id, tick, exact});
    return request;
}

bool SnapshotFetcher::is_owed(const Request& request) const {
    const Peer* peer = find_in_match(*peers_, request.peer);
    return peer != nullptr && peer->owed_states.contains(request.id);
}

void SnapshotFetcher::open_case(const HashMismatch& mismatch, Time now) {
    Peer& wrong = peers_->at(mismatch.wrong);
    DesyncCase desync{
        {mismatch.tick, mismatch.undecided, {wrong.member, mismatch.hashes}, {{}, {mismatch.right_hash}}},
        ask(wrong, mismatch.tick, true, now)};
    if (Peer* right = find_in_match(*peers_, mismatch.right)) {
        desync.evidence.right.member = right->member;
        desync.right = ask(*right, mismatch.tick, true, now);
    }
    cases_.push_back(std::move(desync));
}

void SnapshotFetcher::note_hash(PeerId peer, Hash hash) {
    constexpr std::size_t most_hashes = 4096;
    for (DesyncCase& desync : cases_) {
        std::vector<Hash>& hashes = desync.evidence.wrong.hashes;
        if (desync.wrong.peer == peer && hashes.size() < most_hashes) hashes.push_back(hash);
    }
}

void SnapshotFetcher::take_state(Peer& peer, State state) {
    if (peer.owed_states.erase(state.request) == 0) throw Error("it sent a state that nobody asked for");
    if (peer.owed_states.empty()) peer.link.set_limit(Lane::bulk, 0);
    if (fetch_ && fetch_->request.id == state.request) {
        if (!state.state.empty() && state.tick < fetch_->earliest_tick)
            throw Error("it sent an older state than it was asked for");
        fetch_->answer = std::move(state);
        return;
    }
    for (DesyncCase& desync : cases_) {
        if (state.tick != desync.evidence.tick) continue;
        if (desync.wrong.id == state.request) {
            desync.evidence.wrong.state.swap(state.state);
        } else if (desync.right && desync.right->id == state.request) {
            desync.evidence.right.state.swap(state.state);
        }
    }
}

std::vector<SnapshotFetcher::ClosedCase> SnapshotFetcher::close_cases(Time now) {
    std::vector<ClosedCase> closed;
    for (auto desync = cases_.begin(); desync != cases_.end();) {
        if ((is_owed(desync->wrong) || (desync->right && is_owed(*desync->right))) &&
            !is_late(desync->wrong, now)) {
            ++desync;
            continue;
        }
        closed.push_back({desync->wrong.peer, std::move(desync->evidence)});
        desync = cases_.erase(desync);
    }
    return closed;
}

std::optional<Tick> SnapshotFetcher::oldest_case() const {
    std::optional<Tick> oldest;
    for (const DesyncCase& desync : cases_)
        oldest = std::min(oldest.value_or(desync.evidence.tick), desync.evidence.tick);
    return oldest;
}

SnapshotFetcher::FetchResult SnapshotFetcher::fetch(Tick tick, Time now) {
    if (!fetch_) {
        Peer* source = find_in_match(*peers_, consensus_->most_trusted());
        if (source == nullptr || (last_fetch_ && now - *last_fetch_ < std::chrono::milliseconds(250)))
            return {};
        fetch_ = Fetch{ask(*source, tick, false, now), tick, source->starts};
        last_fetch_ = now;
        return {};
    }
    const Peer* source = find_in_match(*peers_, fetch_->request.peer);
    const auto unchecked = consensus_->unchecked(fetch_->request.peer);
    FetchResult result;
    // If the source has left, gone wrong or been restored since it was asked, the next call asks another.
    if (source != nullptr && unchecked && source->starts == fetch_->starts) {
        if (fetch_->answer && (fetch_->answer->state.empty() || fetch_->answer->tick < *unchecked)) {
            result.state = std::move(fetch_->answer);
        } else if (is_late(fetch_->request, now) && !source->own) {
            result.timed_out = source->id;
        } else {
            return {};
        }
    }
    fetch_.reset();
    return result;
}

}  // namespace lockstep::net::detail
