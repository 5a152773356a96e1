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
#include "commands/network/ticket_file.hpp"
#include "support/games.hpp"
#include "support/recording.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

using net::enet::Connection;

net::MatchOptions read_join_options(const Context& context) {
    const Arguments& arguments = context.arguments;
    for (const std::string option : {"predict", "ticket-file"}) {
        if (arguments.has("spectate") && arguments.has(option))
            throw UsageError("a spectator has no slot, and so no use for --" + option);
    }
    net::MatchOptions options = read_match_options(context);
    if (arguments.has("predict")) options.mode = net::Mode::predict;
    if (arguments.has("thin")) options.mode = net::Mode::thin;
    if (arguments.has("ticket-file")) options.ticket = read_ticket_file(arguments.text("ticket-file"));
    return options;
}

/// A client's connection to its server, made again whenever the match may go on.
class ServerLine {
public:
    ServerLine(const Context& context, net::enet::Address address, net::Time timeout)
        : context_(context), address_(std::move(address)), timeout_(timeout) {
        dial();
    }

    /// Waits for the server to name its game. What has arrived is kept for the match.
    std::string await_greeting() {
        const net::Time deadline = network_time(context_) + timeout_;
        while (network_time(context_) < deadline && connection_->state() != Connection::State::closed) {
            context_.console.check_interrupt();
            connection_->wait(packet_wait);
            early_ = connection_->receive(network_time(context_));
            for (const Bytes& datagram : early_) {
                if (auto game = net::announced_game(datagram)) return std::move(*game);
            }
        }
        throw Error("no server answered at " + to_text(address_) + " within " +
                    std::to_string(timeout_ / std::chrono::seconds(1)) + " s");
    }

    void play(net::Match& match, Seat& seat, std::optional<Tick> last_tick) {
        for (const Bytes& datagram : early_) match.receive(network_time(context_), datagram);
        for (bool staying = true;;) {
            exchange(match);
            if (match.closed() && !(staying && match.can_reconnect() && reconnect(match, seat))) break;
            const bool enough = last_tick && match.statistics().confirmed_tick >= last_tick;
            if ((frame(match, seat, false) && !enough) || !staying) continue;
            match.leave();
            staying = false;
        }
    }

    /// Call it once, when play is over.
    NetworkOutcome take_stock(const net::Match& match) {
        add_up_traffic();
        outcome_.stalled_ticks += match.client().status(network_time(context_)).stalled_ticks;
        outcome_.ending = match.ending().value_or(net::Ending{});
        return outcome_;
    }

private:
    void dial() { connection_ = std::make_unique<Connection>(address_, network_time(context_), timeout_); }

    bool frame(net::Match& match, Seat& seat, bool reconnecting) {
        return seat.frame(match, reconnecting, [&](net::Time most) { connection_->wait(most); });
    }

    void exchange(net::Match& match) {
        const net::Time now = network_time(context_);
        for (const Bytes& datagram : connection_->receive(now)) match.receive(now, datagram);
        if (connection_->state() == Connection::State::closed) match.disconnect();
        connection_->send(match.update(now));
    }

    bool reconnect(net::Match& match, Seat& seat) {
        // A server that takes connections and then says nothing is not tried for ever.
        const std::optional<Tick> confirmed = match.statistics().confirmed_tick;
        fruitless_ = confirmed == confirmed_when_lost_ ? fruitless_ + 1 : 0;
        confirmed_when_lost_ = confirmed;
        if (fruitless_ > 2) return false;
        context_.console.warn(match.ending().value_or(net::Ending{}).text + "; connecting again");
        add_up_traffic();
        dial();
        // A greeting that is dropped here is repeated.
        while (connection_->state() == Connection::State::connecting && frame(match, seat, true))
            connection_->receive(network_time(context_));
        if (connection_->state() != Connection::State::open) return false;
        outcome_.stalled_ticks += match.client().status(network_time(context_)).stalled_ticks;
        match.reconnect(network_time(context_));
        return true;
    }

    void add_up_traffic() {
        outcome_.traffic.bytes_sent += connection_->traffic().bytes_sent;
        outcome_.traffic.bytes_received += connection_->traffic().bytes_received;
    }

    const Context& context_;
    net::enet::Address address_;
    net::Time timeout_;
    std::unique_ptr<Connection> connection_;
    std::vector<Bytes> early_;
    NetworkOutcome outcome_;
    std::optional<Tick> confirmed_when_lost_;
    int fruitless_ = 0;
};

/// Removes a ticket that can take no slot any more, so that the file serves for the next match.
void discard_spent_ticket(const Context& context, net::EndReason reason) {
    if (!context.arguments.has("ticket-file")) return;
    if (!ended_in_order(reason) && reason != net::EndReason::undecided && reason != net::EndReason::abandoned)
        return;
    std::error_code ignored;
    std::filesystem::remove(context.arguments.text("ticket-file"), ignored);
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

    ServerLine line(context, address, options.timeout);
    const std::string announced = line.await_greeting();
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
    options.on_welcome = [&](const net::Welcomed& welcome) {
        if (made) seat.welcome(made->client());
        if (welcome.ticket && arguments.has("ticket-file"))
            write_ticket_file(arguments.text("ticket-file"), *welcome.ticket);
        context.console.note("joined as " + to_text(net::Member{arguments.text("name"), seat.slot()}));
    };
    net::Match& match =
        made.emplace(only_looks ? std::nullopt : game, std::move(options), network_time(context));
    const auto play = [&] {
        line.play(match, seat, last_tick);
        if (seat.slot()) discard_spent_ticket(context, match.ending().value_or(net::Ending{}).reason);
        refuse_past_tick(match, last_tick);
    };
    return play_and_report(context, seat, match, play, [&] {
        NetworkOutcome outcome = line.take_stock(match);
        if (outcome.ending.reason == net::EndReason::wrong_ticket)
            outcome.ending.text += "; to join afresh, remove " + arguments.text("ticket-file");
        return outcome;
    });
}

}  // namespace lockstep::cli

#endif
