#include <fmt/format.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "server/core.hpp"

namespace lockstep::net {
namespace {

ServerOptions checked_options(ServerOptions options) {
    options.header.check();
    LOCKSTEP_ASSERT(options.header.first_tick == 0 && !options.header.from_snapshot,
                    "a match starts on tick 0");
    const std::uint32_t slots = options.header.setup.players;
    if (slots > limits::players)
        throw Error(fmt::format("a network match has at most {} players, not {}", limits::players, slots));
    if (options.start_with && (*options.start_with == 0 || *options.start_with > slots))
        throw Error(
            fmt::format("a match of {} slots cannot start with {} players", slots, *options.start_with));
    if (options.max_spectators > limits::spectators)
        throw Error(fmt::format("a match has at most {} spectators", limits::spectators));
    if (options.speed == 0) throw Error("the speed of a match is at least 1");
    detail::check_timeout(options.timeout);
    return options;
}

}  // namespace

Server::Core::Core(ServerOptions chosen) : options(checked_options(std::move(chosen))) {}

Server::Server(ServerOptions options) : core_(std::make_unique<Core>(std::move(options))) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

void Server::connect(Time now, PeerId peer) { core_->connect(now, peer, false); }
void Server::connect_own(Time now, PeerId peer) { core_->connect(now, peer, true); }
void Server::receive(Time now, PeerId peer, ByteView datagram) { core_->receive(now, peer, datagram); }
ServerOutput Server::update(Time now) { return core_->update(now); }
void Server::start() { core_->start_now = true; }
void Server::set_paused(bool paused) { core_->sequencer.set_paused(paused); }
bool Server::closed() const { return core_->ending && core_->peers.empty(); }

void Server::disconnect(Time now, PeerId peer) {
    const auto found = core_->peers.find(peer);
    if (found == core_->peers.end()) return;
    core_->drop(now, found->second, {EndReason::lost, "its connection broke"});
    found->second.deaf = true;
}

void Server::kick(Time now, PeerId peer, const std::string& why) {
    const auto found = core_->peers.find(peer);
    if (found != core_->peers.end()) core_->drop(now, found->second, {EndReason::kicked, why});
}

void Server::finish() {
    if (!core_->ending) core_->ending = Ending{EndReason::stopped, "the host has ended the match"};
}

std::vector<SceneViewer> Server::scene_viewers() const {
    std::vector<SceneViewer> viewers;
    for (const auto& [id, peer] : core_->peers) {
        if (peer.wants_scenes && peer.phase == detail::Peer::Phase::playing)
            viewers.push_back({id, peer.member.slot, peer.link.backlog(detail::Lane::bulk)});
    }
    return viewers;
}

void Server::send_scene(PeerId peer, Bytes scene) {
    if (scene.size() > limits::state_bytes)
        throw Error(fmt::format("a scene has at most {} bytes, not {}", limits::state_bytes, scene.size()));
    if (detail::Peer* viewer = find_in_match(core_->peers, peer))
        viewer->send(SceneArrived{std::move(scene)});
}

ServerStatus Server::status() const {
    ServerStatus status{core_->started, core_->sequencer.paused(), core_->log.sealed(), core_->members()};
    for (const Member& member : status.members) {
        if (member.slot && (core_->sequencer.waiting() >> *member.slot & 1) != 0)
            status.waiting_for.push_back(member);
    }
    status.ending = core_->ending;
    return status;
}

}  // namespace lockstep::net
