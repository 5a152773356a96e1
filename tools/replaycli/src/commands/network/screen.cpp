#include "commands/network/screen.hpp"

#ifdef LOCKSTEP_WITH_SFML

#include <algorithm>
#include <cmath>

#include <lockstep/play/window.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/replay/wording.hpp>

#include "support/bindings.hpp"
#include "support/looks.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> connection_lines(const net::ClientStatus& status,
                                          const net::MatchStatistics& statistics) {
    const auto ping = std::chrono::round<std::chrono::milliseconds>(status.round_trip);
    std::vector<std::string> lines{
        "Ping " + std::to_string(ping.count()) + " ms",
        "Delay " + count_text(status.input_delay + statistics.held_back_ticks, "tick")};
    if (const long percent = std::lround(status.loss * 100); percent > 0)
        lines.push_back("Loss " + std::to_string(percent) + "%");
    if (statistics.rollbacks > 0)
        lines.push_back("Guessing " + count_text(statistics.predicted_ticks, "tick"));
    if (statistics.replaced_inputs > 0)
        lines.push_back("Too late " + count_text(statistics.replaced_inputs, "time"));
    if (status.catching_up) lines.emplace_back("Catching up");
    for (const net::Member& member : status.waiting_for)
        lines.push_back("Waiting for " + printable(to_text(member)));
    if (status.silence > std::chrono::seconds(1)) lines.emplace_back("Waiting for the server");
    return lines;
}

class WindowScreen final : public Screen {
public:
    WindowScreen(const Context& context, const Game& game)
        : game_(game),
          latch_(game.info.controls,
                 choose_bindings(context, game.info.controls,
                                 context.arguments.number<std::uint32_t>("local").value_or(1))),
          window_(load_looks(context, game.info.looks, game.info.content), latch_,
                  {.title = printable(game.info.name),
                   .tick_rate = game.info.tick_rate,
                   .top_down = context.arguments.has("top-down")}) {
        // The first frame is slow, and should not keep the others waiting.
        window_.draw({.banner = {"Connecting"}});
    }

    void take_seat(const ReplayHeader& header, const std::vector<std::uint32_t>& slots) override {
        slots_ = std::max(header.setup.players, 1U);
        spectating_ = slots.empty();
        for (std::uint32_t view = 0; view < slots.size(); ++view) window_.follow(slots[view], view);
        // One who connects again keeps the commander, and so the selection.
        if (!spectating_ && !latch_.has_commander()) latch_.set_commander(game_.make_commander(header.setup));
    }

    void show(const Scene& scene, net::SceneKind kind) override {
        window_.show(scene, kind);
        if (latch_.has_commander()) scene_ = scene;
        playing_ = true;
    }

    void steer(const net::InputRequest& request, TickInput& input) override {
        latch_.take(request.local_player, input.values(0));
        for (const Bytes& command : latch_.take_commands(request.local_player, request.slot, scene_))
            input.add_command(0, command);
    }

    bool frame(net::Match& match, const net::ClientStatus& status, net::Time now,
               const Notices& notices) override {
        const play::WindowRequests requests = window_.poll();
        if (requests.toggle_pause && playing_) match.set_paused(!status.paused);
        if (requests.next_player && spectating_) window_.follow(followed_ = (followed_ + 1) % slots_);
        if (status.paused || !playing_) latch_.forget_taps();

        play::FrameStatus frame{.blend = match.blend(now),
                                .paused = status.paused,
                                .spectating = spectating_,
                                .simulation = match.simulation()};
        if (playing_) frame.notes = connection_lines(status, match.statistics());
        if (spectating_ && playing_) frame.notes.push_back("Watching player " + std::to_string(followed_));
        if (!notices.desync.empty()) frame.notes.push_back(printable(notices.desync));
        if (match.reconnecting()) {
            frame.banner = {"Reconnecting"};
        } else if (!playing_) {
            frame.banner = {printable(notices.lobby), ""};
            for (const net::Member& member : status.members)
                frame.banner.push_back(printable(to_text(member)));
        }
        window_.draw(frame);
        return !requests.quit;
    }

private:
    Game game_;
    present::InputLatch latch_;
    play::Window window_;
    /// The latest, for the commander.
    Scene scene_;
    std::uint32_t slots_ = 1;
    std::uint32_t followed_ = 0;
    bool spectating_ = false;
    bool playing_ = false;
};

}  // namespace

void require_screen() {
    try {
        present::require_display();
    } catch (const Error& error) {
        throw Error(std::string(error.what()) + "; --headless needs no display");
    }
}

std::unique_ptr<Screen> open_screen(const Context& context, const Game& game) {
    return std::make_unique<WindowScreen>(context, game);
}

}  // namespace lockstep::cli

#else

namespace lockstep::cli {

void require_screen() {
    throw Error("this tool was built without SFML, so it has no window; use --headless");
}

std::unique_ptr<Screen> open_screen(const Context& /*context*/, const Game& /*game*/) {
    require_screen();
    return nullptr;
}

}  // namespace lockstep::cli

#endif
