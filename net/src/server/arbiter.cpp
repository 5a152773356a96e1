#include "server/arbiter.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

void Arbiter::set_voice(PeerId peer, Voice voice) {
    if (const auto found = witnesses_.find(peer); found != witnesses_.end()) found->second.voice = voice;
}

void Arbiter::report(PeerId peer, Hash hash, Time now) {
    const auto found = witnesses_.find(peer);
    if (found == witnesses_.end()) return;
    Witness& witness = found->second;
    if (witness.unchecked + witness.reports.size() > log_->sealed())
        throw Error("it sent the hash of a tick that is yet to come");
    witness.reports.push_back(hash);
    witness.heard = now;
}

void Arbiter::check(std::vector<Verdict>& verdicts) {
    const std::size_t known = verdicts.size();
    for (auto& [peer, witness] : witnesses_) {
        if (witness.unchecked < log_->first()) continue;
        for (; !witness.reports.empty() && witness.unchecked < log_->agreed(); witness.reports.pop_front()) {
            const Hash agreed = log_->hash(witness.unchecked);
            if (witness.reports.front() != agreed) {
                verdicts.push_back(
                    {witness.unchecked, peer, {witness.reports.begin(), witness.reports.end()}, {}, agreed});
                break;
            }
            ++witness.unchecked;
        }
    }
    for (std::size_t i = known; i < verdicts.size(); ++i) dismiss(verdicts[i].wrong);
    for (std::size_t i = known; i < verdicts.size(); ++i) {
        const auto best = best_witness();
        if (best && unchecked(*best) > verdicts[i].tick) verdicts[i].right = best;
    }
}

bool Arbiter::vote(std::vector<Verdict>& verdicts) {
    std::map<Hash, std::vector<PeerId>> votes;
    std::size_t cast = 0;
    for (const auto& [peer, witness] : witnesses_) {
        if (witness.voice == Voice::none || witness.reports.empty() || witness.unchecked != log_->agreed())
            continue;
        votes[witness.reports.front()].push_back(peer);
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
    const auto& reports = witnesses_.at(one).reports;
    const auto& [other_hash, others] = *votes.rbegin();
    verdicts.push_back(
        {log_->agreed(), one, {reports.begin(), reports.end()}, others.front(), other_hash, true});
    tied_ = true;
    return false;
}

std::vector<Verdict> Arbiter::settle(Time now) {
    std::vector<Verdict> verdicts;
    do {
        check(verdicts);
    } while (!tied_ && vote(verdicts));
    for (auto& [peer, witness] : witnesses_) {
        if (witness.unchecked + witness.reports.size() > log_->sealed()) witness.heard = now;
    }
    return verdicts;
}

std::optional<Tick> Arbiter::unchecked(PeerId peer) const {
    const auto found = witnesses_.find(peer);
    return found == witnesses_.end() ? std::nullopt : std::optional(found->second.unchecked);
}

Tick Arbiter::oldest_unchecked() const {
    Tick oldest = log_->agreed();
    for (const auto& [peer, witness] : witnesses_) oldest = std::min(oldest, witness.unchecked);
    return oldest;
}

std::optional<PeerId> Arbiter::best_witness() const {
    std::optional<PeerId> best;
    for (const auto& [peer, witness] : witnesses_) {
        if (witness.voice != Voice::none && (!best || witness.unchecked > unchecked(*best))) best = peer;
    }
    return best;
}

std::vector<PeerId> Arbiter::awaited() const {
    std::vector<PeerId> peers;
    for (const auto& [peer, witness] : witnesses_) {
        if (witness.voice == Voice::required && witness.reports.empty()) peers.push_back(peer);
    }
    return peers;
}

std::vector<PeerId> Arbiter::silent_since(Time time) const {
    std::vector<PeerId> peers;
    for (const auto& [peer, witness] : witnesses_) {
        if (witness.heard < time) peers.push_back(peer);
    }
    return peers;
}

}  // namespace lockstep::net::detail
