#include <algorithm>
#include <iterator>

#include <lockstep/net/host.hpp>
#include <lockstep/sim/base/error.hpp>

#include "host/bundler.hpp"
#include "host/scene_service.hpp"

namespace lockstep::net {
namespace {

HostOptions fitted_to(const Game& game, HostOptions options) {
    const bool own_simulation = simulates(options.own.mode);
    if (options.own.mode == Mode::thin || (!options.relay && !own_simulation))
        throw Error("a host must simulate, unless it is a relay that only records");
    options.server.fields = usual_fields(game);
    const auto trial = game.start(options.server.header.setup);
    const Abilities can = trial->abilities();
    if (can.fields) options.server.header.schema = trial->schema();
    options.server.refereed = !options.relay;
    options.server.can_restore = can.fields && can.restore;
    options.server.serves_scenes = own_simulation && can.scene;
    options.own.content = options.server.header.setup.content;
    options.own.timeout = options.server.timeout;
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
        ServerOutput output = server.update(now);
        for (const Datagram& one : output.datagrams) {
            if (one.peer == own_peer) own.receive(now, one.bytes);
        }
        std::erase_if(output.datagrams, [](const Datagram& one) { return one.peer == own_peer; });
        std::erase_if(output.events, is_about_own_spectator);
        if (std::erase(output.closed, own_peer) != 0) own.disconnect();
        for (const Bytes& bytes : own.update(now)) server.receive(now, own_peer, bytes);
        for (const ServerEvent& event : output.events) {
            if (const auto* evidence = std::get_if<Evidence>(&event)) bundler.add(*evidence, own.client());
        }
        bundler.write_due(own);
        return output;
    }

    HostOptions options;
    Server server;
    Match own;
    detail::Bundler bundler{options};

private:
    MatchOptions own_options() {
        MatchOptions mine = options.own;
        mine.on_tick = [this](const Simulation& simulation) {
            scenes_.serve(now_, server, simulation);
            if (options.own.on_tick) options.own.on_tick(simulation);
        };
        return mine;
    }

    detail::SceneService scenes_;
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
bool Host::closed() const { return core_->server.closed() && core_->own.closed() && core_->bundler.idle(); }

}  // namespace lockstep::net
