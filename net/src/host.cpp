#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include <fmt/format.h>

#include <lockstep/net/host.hpp>
#include <lockstep/net/scene_stream.hpp>
#include <lockstep/net/server.hpp>
#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

#include "match/packed_state.hpp"

namespace lockstep::net {
namespace {

BundleTestimony unpacked(const Testimony& testimony, Tick tick) {
    try {
        return {testimony.hashes, detail::unpack_state(testimony.state, tick)};
    } catch (const Error&) {
        // A peer that is wrong may send anything, or nothing. Its hashes still tell the tick.
        return {testimony.hashes};
    }
}

HostOptions fitted_to(const Game& game, HostOptions options) {
    const bool own_simulation = simulates(options.own.mode);
    if (options.own.mode == Mode::thin || (!options.relay && !own_simulation))
        throw Error("a host must simulate, unless it is a relay that only records");
    options.server.fields = usual_fields(game);
    const auto trial = game.aside().start(options.server.header.setup);
    const Abilities can = trial->abilities();
    if (can.fields) options.server.header.schema = trial->schema();
    options.server.refereed = !options.relay;
    options.server.can_restore = can.fields && can.restore;
    options.server.serves_scenes = own_simulation && can.scene;
    if (options.server.thin_only && !options.server.serves_scenes)
        throw Error("thin players need a game that makes scenes, and a host that simulates");
    Scene first;
    if (options.server.serves_scenes) trial->scene(first);
    options.server.hides_play = options.server.hides_play || first.has_secrets();
    options.own.content = options.server.header.setup.content;
    if (options.own.mode == Mode::predict && options.own.role == Role::player && !options.server.can_restore)
        throw Error("prediction needs a game that can save and restore its state");
    if (options.own.role == Role::player && options.own.players > options.server.header.setup.players)
        throw Error("the host has more players than the match has slots");
    options.own.timeout = options.server.timeout;
    options.own.password = options.server.password;
    // The match ends with its host, so there is nothing to come back to.
    options.own.ticket_file = "";
    options.own.eager = options.own.eager || !options.own.on_scene;
    return options;
}

bool is_about_own_spectator(const ServerEvent& event) {
    return std::visit(
        [](const auto& one) {
            if constexpr (requires { one.peer; }) {
                return one.peer == Host::own_peer && !one.member.slot;
            } else {
                return false;
            }
        },
        event);
}

}  // namespace

namespace detail {

/// Sends each of a server's thin clients what it sees of each tick's scene. One that lags skips scenes, but
/// no events. A scene past the limits drops them, and the match goes on.
class SceneBroadcaster {
public:
    void serve(Time now, Server& server, const Simulation& simulation);

private:
    Scene scene_, seen_;
    std::map<PeerId, SceneSender> senders_;
};

void SceneBroadcaster::serve(Time now, Server& server, const Simulation& simulation) {
    constexpr std::size_t most_backlog_bytes = 128 << 10;
    const std::vector<SceneViewer> viewers = server.scene_viewers();
    std::erase_if(senders_, [&](const auto& sender) {
        return std::ranges::find(viewers, sender.first, &SceneViewer::peer) == viewers.end();
    });
    if (viewers.empty()) return;
    simulation.scene(scene_);
    const bool has_secrets = scene_.has_secrets();
    if (has_secrets) server.hide_play(now);
    for (const SceneViewer& viewer : viewers) {
        SceneSender& sender = senders_[viewer.peer];
        try {
            const auto others = [&](const HudValue& value) {
                return value.player && !viewer.players.has(*value.player);
            };
            const bool filtered = has_secrets || std::ranges::any_of(scene_.hud, others);
            const Scene& seen = filtered ? seen_ = scene_.as_seen_by(viewer.players) : scene_;
            if (viewer.backlog_bytes > most_backlog_bytes) {
                sender.skip(seen);
            } else {
                server.send_scene(viewer.peer, sender.encode(seen));
            }
        } catch (const Error& error) {
            server.kick(now, viewer.peer, error.what());
        }
    }
}

/// Writes each desync's bundle, once the host's own recording has reached it.
class BundleWriter {
public:
    /// `options` must outlive it.
    explicit BundleWriter(const HostOptions& options) : options_(&options) {}

    void add(Evidence evidence, const Client& own);
    void write_due(Match& own);
    /// The recording has failed, so bundles go without the match's past.
    void forget_recording() { recording_failed_ = true; }
    bool idle() const { return pending_.empty(); }

private:
    struct Pending {
        Evidence evidence;
        std::optional<TickInput> last_input;
    };

    std::filesystem::path path_for(const Evidence& evidence) const;
    void write(const Pending& pending, const Match& own);

    const HostOptions* options_;
    std::deque<Pending> pending_;
    std::uint32_t written_ = 0;
    bool recording_failed_ = false;
};

void BundleWriter::add(Evidence evidence, const Client& own) {
    const TickInput* input = evidence.tick == 0 ? nullptr : own.decided_input(evidence.tick - 1);
    pending_.push_back({std::move(evidence), input != nullptr ? std::optional(*input) : std::nullopt});
}

void BundleWriter::write_due(Match& own) {
    for (; !pending_.empty(); pending_.pop_front()) {
        if (own.ending()) {
            try {
                own.close();
            } catch (const Error&) {
                // The host's owner gets it from its own call of `close`.
                forget_recording();
            }
        } else if (own.statistics().confirmed_tick <= pending_.front().evidence.tick) {
            return;
        }
        write(pending_.front(), own);
    }
}

std::filesystem::path BundleWriter::path_for(const Evidence& evidence) const {
    if (options_->bundle_path) return options_->bundle_path(evidence);
    std::filesystem::path path = options_->own.record_to;
    if (path.empty()) throw Error("there is no recording to put it beside");
    const auto slot = evidence.wrong.member.slot;
    path.replace_extension() +=
        fmt::format(".desync-{}-{}", evidence.tick, slot ? std::to_string(*slot) : "spectator");
    return vacant_path(path, ".bundle");
}

void BundleWriter::write(const Pending& pending, const Match& own) {
    const Evidence& evidence = pending.evidence;
    std::filesystem::path path;
    std::string failure;
    try {
        if (written_ == options_->max_bundles)
            throw Error(fmt::format("a match writes at most {} bundles", written_));
        const auto peer = [](const Testimony& side) {
            return BundlePeer{side.member.name, side.member.slot};
        };
        const std::filesystem::path chosen = path_for(evidence);
        write_bundle(chosen, {{evidence.tick, evidence.undecided, peer(evidence.right), peer(evidence.wrong)},
                              unpacked(evidence.right, evidence.tick),
                              unpacked(evidence.wrong, evidence.tick),
                              options_->server.header,
                              own.statistics().confirmed_tick && !recording_failed_ ? options_->own.record_to
                                                                                    : std::filesystem::path(),
                              pending.last_input});
        path = chosen;
        ++written_;
    } catch (const Error& error) {
        failure = error.what();
    }
    if (options_->on_evidence) options_->on_evidence(evidence, path, failure);
}

}  // namespace detail

class Host::Core {
public:
    Core(Game game, HostOptions chosen, Time now)
        : options(fitted_to(game, std::move(chosen))),
          server(options.server),
          own(std::move(game), own_options(), now) {
        server.connect_own(now, own_peer);
    }

    ServerOutput update(Time now) {
        now_ = now;
        for (const Bytes& bytes : server.update_own(now)) own.receive(now, bytes);
        // Looking at each decided tick costs a host that predicts a second step, so it does so only at need.
        const bool watched = options.own.on_tick || !server.scene_viewers().empty();
        own.set_on_tick(watched ? std::function([this](const Simulation& simulation) { watch(simulation); })
                                : nullptr);
        for (const Bytes& bytes : own.update(now)) server.receive(now, own_peer, bytes);
        ServerOutput output = server.update(now);
        for (const Datagram& one : output.datagrams) {
            if (one.peer == own_peer) own.receive(now, one.bytes);
        }
        std::erase_if(output.datagrams, [](const Datagram& one) { return one.peer == own_peer; });
        std::erase_if(output.events, is_about_own_spectator);
        if (std::erase(output.closed, own_peer) != 0) own.disconnect();
        for (const ServerEvent& event : output.events) {
            if (const auto* evidence = std::get_if<Evidence>(&event))
                bundle_writer.add(*evidence, own.client());
        }
        bundle_writer.write_due(own);
        return output;
    }

    HostOptions options;
    Server server;
    Match own;
    detail::BundleWriter bundle_writer{options};

private:
    MatchOptions own_options() {
        MatchOptions mine = options.own;
        mine.on_write_error = [this](const Error& error) {
            bundle_writer.forget_recording();
            if (options.own.on_write_error) options.own.on_write_error(error);
        };
        return mine;
    }

    void watch(const Simulation& simulation) {
        scenes_.serve(now_, server, simulation);
        if (options.own.on_tick) options.own.on_tick(simulation);
    }

    detail::SceneBroadcaster scenes_;
    Time now_{};
};

Host::Host(Game game, HostOptions options, Time now)
    : core_(std::make_unique<Core>(std::move(game), std::move(options), now)) {}
Host::Host(Host&&) noexcept = default;
Host& Host::operator=(Host&&) noexcept = default;
Host::~Host() = default;

Server& Host::server() { return core_->server; }
Match& Host::own() { return core_->own; }
ServerOutput Host::update(Time now) { return core_->update(now); }

ClientStatus Host::status(Time now) const {
    ClientStatus status = core_->own.client().status(now);
    for (const PeerPath& path : core_->server.paths(now)) {
        if (!path.member.slot) continue;
        status.round_trip = std::max(status.round_trip, path.round_trip);
        status.jitter = std::max(status.jitter, path.jitter);
        status.loss = std::max(status.loss, path.loss);
    }
    return status;
}

bool Host::closed() const {
    return core_->server.closed() && core_->own.closed() && core_->bundle_writer.idle();
}

}  // namespace lockstep::net
