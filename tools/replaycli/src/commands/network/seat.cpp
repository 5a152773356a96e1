#include "commands/network/seat.hpp"

namespace lockstep::cli {

net::Time network_time(const Context& context) {
    return std::chrono::duration_cast<net::Time>(context.console.environment().now().time_since_epoch());
}

Seat::Seat(const Context& context, std::string lobby)
    : context_(context), headless_(context.arguments.has("headless")), notices_{.lobby = std::move(lobby)} {
    if (!headless_) require_screen();
}

void Seat::prepare(const Game& game) {
    if (!headless_ && !screen_) {
        const Abilities can = game.aside().start({.players = game.info.min_players})->abilities();
        if (!can.scene && !can.picture)
            throw Error(game.info.name +
                        " has no scene and no picture, so there is nothing to show; use --headless");
    }
    open(game);
}

void Seat::open(const Game& game) {
    if (!pilot_ && (headless_ || context_.arguments.has("inputs"))) pilot_.emplace(context_, game.info);
    if (!screen_ && !headless_) screen_ = open_screen(context_, game);
}

void Seat::attach(net::MatchOptions& options) {
    options.input = [this](const net::InputRequest& request, TickInput& input) {
        if (pilot_) return pilot_->steer(request, input);
        screen_->steer(request, input);
    };
    options.on_desync = [this](const net::Desync& desync) { announce(desync); };
    if (!headless_)
        options.on_scene = [this](const Scene& scene, net::SceneKind kind) { screen_->show(scene, kind); };
}

void Seat::welcome(const net::Client& client) {
    const ReplayHeader& header = header_.emplace(client.header());
    slots_ = client.slots();
    open({.info = {.name = header.game,
                   .tick_rate = header.tick_rate,
                   .controls = header.controls,
                   .commands = header.commands}});
    if (pilot_ && !slots_.empty()) pilot_->take_seat(header, slots_);
    if (screen_) screen_->take_seat(header, slots_);
}

bool Seat::frame(net::Match& match, const net::ClientStatus& status,
                 const std::function<void(net::Time)>& wait) {
    if (screen_) {
        const net::Time now = network_time(context_);
        if (now > desync_shown_until_) notices_.desync.clear();
        if (!screen_->frame(match, status, now, notices_)) return false;
    } else {
        wait(packet_wait);
    }
    return !context_.console.environment().interrupted();
}

void Seat::announce(const net::Desync& desync) {
    ++desyncs_;
    const std::string who = desync.own ? "this machine" : to_text(desync.member);
    const std::string text =
        "at tick " + std::to_string(desync.tick) + ": " +
        (desync.undecided ? "the players differ, and no side has a majority"
                          : who + " is wrong, and gets a snapshot if the game can load one");
    context_.console.warn("desync " + text);
    notices_.desync = "Desync " + text;
    desync_shown_until_ = network_time(context_) + std::chrono::seconds(10);
}

}  // namespace lockstep::cli
