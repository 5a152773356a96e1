#ifdef LOCKSTEP_WITH_ENET

#include <algorithm>

#include <lockstep/net/enet/listener.hpp>
#include <lockstep/net/host.hpp>
#include <lockstep/net/limits.hpp>
#include <lockstep/replay/limits.hpp>

#include "commands/network/options.hpp"
#include "commands/network/outcome.hpp"
#include "commands/network/sessions.hpp"
#include "support/games.hpp"
#include "support/quoting.hpp"
#include "support/recording.hpp"
#include "support/setup.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// How long a host that is told to stop waits for its clients to hear of it.
constexpr net::Time farewell_time = std::chrono::seconds(3);

net::HostOptions read_host_options(const Context& context, const GameInfo& game) {
    const Arguments& arguments = context.arguments;
    const bool headless = arguments.has("headless");
    if (headless) refuse_player_options(arguments, "a headless host takes no slot");
    net::HostOptions options;
    options.own = read_match_options(context);
    options.relay = arguments.has("relay");
    options.server.thin_only = arguments.has("thin-only");
    if (options.own.name.empty()) options.own.name = "host";
    if (headless) options.own.role = net::Role::spectator;
    if (headless && options.relay) options.own.mode = net::Mode::record_only;
    options.own.recording.keyframe_interval_ticks = keyframe_interval_ticks(arguments, game.tick_rate);

    Setup setup = read_setup(context, game);
    net::ServerOptions& server = options.server;
    server.start_with = setup.players;
    const std::uint32_t most_slots =
        std::max(setup.players, std::min(game.max_players, net::limits::players));
    setup.players =
        arguments.number<std::uint32_t>("slots", setup.players, most_slots).value_or(setup.players);
    server.header = make_header(game, setup);
    server.password = options.own.password;
    server.timeout = options.own.timeout;
    server.last_tick = arguments.number<Tick>("ticks", 1, limits::last_tick);
    if (const auto wait = arguments.number<std::uint32_t>("deadline", 0, 999))
        server.deadline = std::chrono::milliseconds(*wait);
    if (const auto grace = arguments.number<std::uint32_t>("grace", 0, 3600))
        server.grace = std::chrono::seconds(*grace);
    server.speed = arguments.number<std::uint32_t>("speed", 1, 1000).value_or(1);
    return options;
}

net::enet::Address address_to_bind(const Arguments& arguments) {
    net::enet::Address address{.port = arguments.number<std::uint16_t>("port").value_or(0)};
    if (arguments.has("bind")) address.host = arguments.text("bind");
    return address;
}

void announce_address(const Context& context, const net::enet::Address& address) {
    if (context.arguments.has("json")) {
        context.console.print_json(Json::object().set("address", address.host).set("port", address.port));
    } else {
        context.console.print("listening on " + to_text(address));
    }
    context.console.flush();
}

void log_server_event(Console& console, const net::ServerEvent& event) {
    if (std::holds_alternative<net::MatchStarted>(event)) console.note("the match has started");
    if (const auto* joined = std::get_if<net::PeerJoined>(&event))
        console.note(to_text(joined->member) + (joined->returned ? " is back" : " has joined"));
    if (const auto* gone = std::get_if<net::PeerGone>(&event);
        gone != nullptr && gone->ending.reason != net::EndReason::finished &&
        gone->ending.reason != net::EndReason::stopped) {
        const net::Member& member = gone->member;
        const std::string who = member.slot           ? to_text(member)
                                : member.name.empty() ? "a connection"
                                                      : member.name;
        console.note(who +
                     (gone->refused ? " was refused" : " is gone at tick " + std::to_string(gone->tick)) +
                     ": " + gone->ending.text);
    }
}

/// Tells the clients that the host's own game has failed. They would otherwise wait for it to come back.
void abandon_match(const Context& context, net::Server& server, net::enet::Listener& listener) {
    const net::Time start = network_time(context);
    server.disconnect(start, net::Host::own_peer);
    server.finish();
    for (net::Time now = start; !server.closed() && now < start + farewell_time;
         now = network_time(context)) {
        listener.deliver(server, now);
        listener.send(server.update(now));
        listener.wait(packet_wait);
    }
}

void serve_match(const Context& context, net::Host& host, net::enet::Listener& listener, Seat& seat) {
    std::optional<net::Time> deadline;
    for (net::Time now = network_time(context); !deadline || now < *deadline; now = network_time(context)) {
        listener.deliver(host.server(), now);
        net::ServerOutput output;
        try {
            output = host.update(now);
        } catch (const std::exception&) {
            abandon_match(context, host.server(), listener);
            throw;
        }
        listener.send(output);
        for (const net::ServerEvent& event : output.events) log_server_event(context.console, event);
        if (host.closed()) return;
        if (seat.frame(host.own(), host.status(now), [&](net::Time most) { listener.wait(most); }) ||
            deadline)
            continue;
        host.server().finish();
        deadline = now + farewell_time;
    }
}

}  // namespace

Status run_host(const Context& context) {
    const Arguments& arguments = context.arguments;
    const Game game = operand_game(context);
    net::HostOptions options = read_host_options(context, game.info);
    net::enet::Listener listener(address_to_bind(arguments));
    Seat seat(context, "Waiting for " + count_text(options.server.start_with.value_or(1), "player") + " on " +
                           to_text(listener.address()));
    seat.prepare(game);
    seat.attach(options.own);

    std::optional<net::Host> made;
    NetworkOutcome outcome;
    options.own.on_welcome = [&](const net::Welcomed&) {
        if (made) seat.welcome(made->own().client());
    };
    options.on_evidence = [&](const net::Evidence&, const std::filesystem::path& bundle,
                              const std::string& error) {
        if (!error.empty()) context.console.warn("no bundle was written for the desync: " + error);
        if (!error.empty() || bundle.empty()) return;
        outcome.bundles.push_back(bundle.string());
        context.console.note(
            "to see what differs: " + pasteable_program(context.console.environment().invocation) +
            " bisect " + pasteable_file(bundle));
    };
    net::Host& host = made.emplace(game, std::move(options), network_time(context));
    announce_address(context, listener.address());
    return play_and_report(
        context, seat, host.own(), [&] { serve_match(context, host, listener, seat); },
        [&] {
            outcome.ending = host.server().status().ending.value_or(net::Ending{});
            outcome.traffic = listener.traffic();
            return outcome;
        });
}

}  // namespace lockstep::cli

#endif
