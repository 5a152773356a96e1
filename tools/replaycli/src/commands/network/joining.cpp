#ifdef LOCKSTEP_WITH_ENET

#include <utility>

#include <lockstep/net/enet/connection.hpp>
#include <lockstep/net/greeting.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/limits.hpp>

#include "commands/network/options.hpp"
#include "commands/network/outcome.hpp"
#include "commands/network/sessions.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/outputs.hpp"
#include "support/recording.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

using net::enet::Connection;

net::MatchOptions read_join_options(const Context& context) {
    const Arguments& arguments = context.arguments;
    net::MatchOptions options = read_match_options(context);
    if (arguments.has("thin")) options.mode = net::Mode::thin;
    if (arguments.has("ticket-file"))
        require_writable(options.ticket_file.emplace(arguments.text("ticket-file")));
    return options;
}

/// Waits for the server to name its game.
std::string await_greeting(const Context& context, Connection& connection, const net::enet::Address& address,
                           net::Time timeout) {
    while (connection.state() == Connection::State::connecting) {
        context.console.check_interrupt();
        connection.wait(packet_wait);
        for (const Bytes& datagram : connection.receive(network_time(context))) {
            if (auto game = net::announced_game(datagram)) return std::move(*game);
        }
    }
    throw Error("no server answered at " + to_text(address) + " within " +
                std::to_string(timeout / std::chrono::seconds(1)) + " s");
}

/// `last_tick` is that of --ticks.
void play_match(const Context& context, Connection& connection, net::Match& match, Seat& seat,
                std::optional<Tick> last_tick) {
    bool lost = false;
    while (connection.update(match, network_time(context))) {
        if (!std::exchange(lost, match.reconnecting()) && lost)
            context.console.warn(match.ending().value_or(net::Ending{}).text +
                                 "; connecting again for as long as the slot is kept");
        const net::ClientStatus status = match.client().status(network_time(context));
        const bool enough = last_tick && match.statistics().confirmed_tick >= last_tick;
        if (!seat.frame(match, status, [&](net::Time most) { connection.wait(most); }) || enough)
            match.leave();
    }
}

/// `last_tick` is that of --ticks.
void refuse_past_tick(net::Match& match, std::optional<Tick> last_tick) {
    const std::optional<Tick> first = match.statistics().first_tick;
    if (!first || !last_tick || *first < *last_tick) return;
    match.discard();
    throw Error("--ticks " + std::to_string(*last_tick) +
                " names a tick of the match, which had reached tick " + std::to_string(*first) +
                " before this client joined");
}

}  // namespace

Status run_join(const Context& context) {
    const Arguments& arguments = context.arguments;
    const net::enet::Address address = net::enet::parse_address(arguments.text("HOST:PORT"));
    const std::optional<Tick> last_tick = arguments.number<Tick>("ticks", 1, limits::last_tick);
    net::MatchOptions options = read_join_options(context);
    // Then it needs only the looks, so its build and content may differ from the server's.
    const bool only_looks = arguments.has("thin") && !arguments.has("predict");
    Seat seat(context, "Waiting for the match to start");
    std::optional<Game> game;
    if (arguments.has("game") || arguments.has("exec")) {
        game = require_game(context, arguments.text("game"));
        seat.prepare(*game);
    }

    Connection connection(address, network_time(context), options.timeout);
    const std::string announced = await_greeting(context, connection, address, options.timeout);
    if (!game) game = only_looks ? find_game(context, announced) : require_game(context, announced);
    if (game) {
        if (only_looks && game->info.name != announced)
            throw Error("the server plays '" + announced + "', not '" + game->info.name + "'");
        seat.prepare(*game);
        if (arguments.has("content"))
            options.content = read_folder_option(context, "content", content_kinds(game->info));
        options.recording.keyframe_interval_ticks = keyframe_interval_ticks(arguments, game->info.tick_rate);
    }
    seat.attach(options);

    std::optional<net::Match> made;
    options.on_welcome = [&](const net::Welcomed&) {
        seat.welcome(made->client());
        if (!seat.slot()) context.console.note("joined as " + to_text(net::Member{arguments.text("name")}));
        for (const std::uint32_t slot : made->client().slots())
            context.console.note("joined as " + to_text(net::Member{arguments.text("name"), slot}));
    };
    net::Match& match =
        made.emplace(only_looks ? std::nullopt : game, std::move(options), network_time(context));
    const auto play = [&] {
        play_match(context, connection, match, seat, last_tick);
        refuse_past_tick(match, last_tick);
    };
    return play_and_report(context, seat, match, play, [&] {
        return NetworkOutcome{match.ending().value_or(net::Ending{}), connection.traffic()};
    });
}

}  // namespace lockstep::cli

#endif
