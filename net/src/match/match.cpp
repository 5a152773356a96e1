#include <utility>

#include "match/core.hpp"

namespace lockstep::net {

Match::Match(std::optional<Game> game, MatchOptions options, Time now)
    : core_(std::make_unique<Core>(std::move(game), std::move(options), now)) {}
Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

void Match::receive(Time now, ByteView datagram) { core_->client().receive(now, datagram); }
void Match::disconnect() { core_->client().disconnect(); }
std::vector<Bytes> Match::update(Time now) { return core_->update(now); }

void Match::set_paused(bool paused) { core_->client().set_paused(paused); }
void Match::leave() { core_->client().leave(); }
bool Match::can_reconnect() const { return core_->can_reconnect(); }
void Match::reconnect(Time now) { core_->reconnect(now); }
bool Match::close() { return core_->close(); }
void Match::discard() { core_->discard(); }

const std::optional<Ending>& Match::ending() const { return core_->ending(); }
bool Match::closed() const { return core_->client().closed(); }
const Client& Match::client() const { return core_->client(); }
const Simulation* Match::simulation() const { return core_->shown(); }
float Match::blend(Time now) const { return core_->blend(now); }
MatchStatistics Match::statistics() const { return core_->statistics(); }

}  // namespace lockstep::net
