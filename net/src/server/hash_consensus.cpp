#include "server/hash_consensus.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

void HashConsensus::set_vote(PeerId peer, Vote vote) {
    if (const auto found = reporters_.find(peer); found != reporters_.end()) found->second.vote = vote;
}

void HashConsensus::report(PeerId peer, Hash hash, Time now) {
    const auto found = reporters_.find(peer);
    if (found == reporters_.end()) return;
    Reporter& reporter = found->second;
    if (reporter.unchecked + reporter.reports.size() > log_->sealed())
        throw Error("it sent the hash of a tick that is yet to come");
    reporter.reports.push_back(hash);
    reporter.heard = now;
}

void HashConsensus::check(std::vector<HashMismatch>& mismatches) {
    const std::size_t known = mismatches.size();
    for (auto& [peer, reporter] : reporters_) {
        if (reporter.unchecked < log_->first()) continue;
        for (; !reporter.reports.empty() && reporter.unchecked < log_->agreed();
             reporter.reports.pop_front()) {
            const Hash agreed = log_->hash(reporter.unchecked);
            if (reporter.reports.front() != agreed) {
                mismatches.push_back({reporter.unchecked,
                                      peer,
                                      {reporter.reports.begin(), reporter.reports.end()},
                                      {},
                                      agreed});
                break;
            }
            ++reporter.unchecked;
        }
    }
    for (std::size_t i = known; i < mismatches.size(); ++i) remove_reporter(mismatches[i].wrong);
    for (std::size_t i = known; i < mismatches.size(); ++i) {
        const auto best = most_trusted();
        if (best && unchecked(*best) > mismatches[i].tick) mismatches[i].right = best;
    }
}

bool HashConsensus::tally(std::vector<HashMismatch>& mismatches) {
    std::map<Hash, std::vector<PeerId>> votes;
    std::size_t cast = 0;
    for (const auto& [peer, reporter] : reporters_) {
        if (reporter.vote == Vote::none || reporter.reports.empty() || reporter.unchecked != log_->agreed())
            continue;
        votes[reporter.reports.front()].push_back(peer);
        ++cast;
    }
    if (cast == 0) return false;
    const std::size_t owed = awaited().size();
    for (const auto& [hash, peers] : votes) {
        if (peers.size() * 2 <= cast + owed) continue;
        log_->add_hash(hash);
        return true;
    }
    if (owed != 0) return false;
    const PeerId one = votes.begin()->second.front();
    const auto& reports = reporters_.at(one).reports;
    const auto& [other_hash, others] = *votes.rbegin();
    mismatches.push_back(
        {log_->agreed(), one, {reports.begin(), reports.end()}, others.front(), other_hash, true});
    tied_ = true;
    return false;
}

std::vector<HashMismatch> HashConsensus::settle(Time now) {
    std::vector<HashMismatch> mismatches;
    do {
        check(mismatches);
    } while (!tied_ && tally(mismatches));
    for (auto& [peer, reporter] : reporters_) {
        if (reporter.unchecked + reporter.reports.size() > log_->sealed()) reporter.heard = now;
    }
    return mismatches;
}

std::optional<Tick> HashConsensus::unchecked(PeerId peer) const {
    const auto found = reporters_.find(peer);
    return found == reporters_.end() ? std::nullopt : std::optional(found->second.unchecked);
}

Tick HashConsensus::oldest_unchecked() const {
    Tick oldest = log_->agreed();
    for (const auto& [peer, reporter] : reporters_) oldest = std::min(oldest, reporter.unchecked);
    return oldest;
}

std::optional<PeerId> HashConsensus::most_trusted() const {
    std::optional<PeerId> best;
    for (const auto& [peer, reporter] : reporters_) {
        if (reporter.vote != Vote::none && (!best || reporter.unchecked > unchecked(*best))) best = peer;
    }
    return best;
}

std::vector<PeerId> HashConsensus::awaited() const {
    std::vector<PeerId> peers;
    for (const auto& [peer, reporter] : reporters_) {
        if (reporter.vote == Vote::required && reporter.reports.empty()) peers.push_back(peer);
    }
    return peers;
}

std::vector<PeerId> HashConsensus::silent_since(Time time) const {
    std::vector<PeerId> peers;
    for (const auto& [peer, reporter] : reporters_) {
        if (reporter.heard < time) peers.push_back(peer);
    }
    return peers;
}

}  // namespace lockstep::net::detail
