#include <algorithm>
#include <numeric>

#include <SFML/Graphics/RenderWindow.hpp>

#include <lockstep/devices/devices.hpp>
#include <lockstep/play/player_views.hpp>
#include <lockstep/play/window.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/image.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/present/sfml/window.hpp>
#include <lockstep/sim/base/assert.hpp>

#include "panels.hpp"

namespace lockstep::play {
namespace {

constexpr std::uint32_t help_seconds = 8;
/// For drivers that do not wait for the screen.
constexpr unsigned most_frames_a_second = 250;

std::vector<std::uint32_t> local_slots(const WindowOptions& options, std::uint32_t players) {
    LOCKSTEP_ASSERT(options.slots.empty() || options.slots.size() == players, "each player needs one slot");
    if (!options.slots.empty()) return options.slots;
    std::vector<std::uint32_t> slots(players);
    std::iota(slots.begin(), slots.end(), 0U);
    return slots;
}

}  // namespace

struct GameWindow : present::StageWindow {
    GameWindow() : StageWindow(most_frames_a_second) { setKeyRepeatEnabled(false); }
};

struct Window::Parts {
    Parts(const std::shared_ptr<const present::Looks>& looks, present::InputLatch& input,
          const WindowOptions& chosen)
        : options(chosen),
          latch(input),
          speaker(*looks),
          views(local_slots(chosen, input.players()), chosen.top_down),
          stage(looks, {.tick_rate = chosen.tick_rate,
                        .on_sound = [this](Name sound, glm::vec3 position, float volume) {
                            speaker.listen_from(views.nearest_target(position));
                            speaker.play(sound, position, volume);
                        }}) {}

    struct OwnPicture {
        /// The tick and the player.
        std::pair<std::optional<Tick>, std::optional<std::uint32_t>> of;
        Image image;
        present::ImageRenderer renderer;
    };

    bool help_shown() const { return help.value_or(scenes < help_seconds * options.tick_rate); }

    void draw_view(std::uint32_t player, const FrameStatus& status) {
        const bool with_help = status.paused || help_shown();
        const present::View& view = views.views()[player];
        if (status.simulation != nullptr && status.simulation->abilities().picture) {
            OwnPicture& own = own_pictures.at(player);
            if (std::exchange(own.of, {status.simulation->tick(), view.player}) !=
                std::pair(std::optional(status.simulation->tick()), view.player))
                status.simulation->picture(view.player.value_or(0), own.image);
            own.renderer.draw(window, view.area, own.image);
        } else {
            const present::Dashboard& board = latch.dashboard(player, view, stage, scene);
            stage.draw(view.camera, picture, view.player);
            stage.draw_markup(board.markup, picture);
            renderer.draw(window, view, picture, stage.looks());
            present::draw_hud(window, view, stage.hud(view.player));
            present::draw_dashboard(window, view, stage, board);
        }
        if (latch.players() > 1) draw_border(window, view.area);
        if (status.spectating) {
            if (with_help) draw_panel(window, view.area, {0, 1}, {"Tab next player, F1 help, Esc end"});
        } else if (!latch.has_device(player)) {
            draw_panel(window, view.area, {0.5F, 1}, {"Plug in a gamepad to join"});
        } else if (with_help) {
            std::vector<std::string> lines =
                present::describe_bindings(latch.controls(), latch.bindings()[player]);
            lines.insert(lines.end(), latch.commander().keys.begin(), latch.commander().keys.end());
            if (latch.commander().free_camera) lines.emplace_back("arrows, middle drag: pan; wheel: zoom");
            if (player == 0) lines.emplace_back("P pause, F1 help, Esc end");
            draw_panel(window, view.area, {0, 1}, lines);
        }
    }

    void set_title(bool paused) {
        const std::string text = options.title +
                                 (scenes == 0 ? " - lobby" : " - tick " + std::to_string(tick)) +
                                 (paused ? " - paused" : "");
        if (text != title) window.setTitle(sf::String::fromUtf8(text.begin(), text.end()));
        title = text;
    }

    WindowOptions options;
    present::InputLatch& latch;
    present::Speaker speaker;
    PlayerViews views;
    present::Stage stage;
    GameWindow window;
    present::Renderer renderer;
    present::Devices devices{latch};
    present::Picture picture;
    std::array<OwnPicture, present::most_local_players> own_pictures;
    /// The latest, for a commander that draws.
    Scene scene;
    std::chrono::steady_clock::time_point drawn = std::chrono::steady_clock::now();
    std::string title;
    Tick tick = 0;
    std::uint64_t scenes = 0;
    /// Empty until a player chooses.
    std::optional<bool> help;
};

Window::Window(const std::shared_ptr<const present::Looks>& looks, present::InputLatch& latch,
               const WindowOptions& options) {
    present::require_display();
    parts_ = std::make_unique<Parts>(looks, latch, options);
}

Window::~Window() = default;

WindowRequests Window::poll() {
    Parts& parts = *parts_;
    WindowRequests requests;
    while (const std::optional<sf::Event> polled = present::poll_event(parts.window)) {
        const present::WindowEvent event = present::read_event(*polled);
        parts.devices.handle(event, parts.window.getSize());
        if (event.kind == present::WindowEvent::Kind::closed) requests.quit = true;
        if (!event.is_key_press()) continue;
        if (event.key.code == present::Key::Escape) requests.quit = true;
        if (event.key.code == present::Key::P) requests.toggle_pause = !requests.toggle_pause;
        if (event.key.code == present::Key::Tab) requests.next_player = true;
        if (event.key.code == present::Key::F1) parts.help = !parts.help_shown();
    }
    parts.views.aim(parts.latch, parts.stage);
    return requests;
}

void Window::show(const Scene& scene, net::SceneKind kind) {
    if (parts_->scenes++ == 0) parts_->views.survey(scene);
    switch (kind) {
        case net::SceneKind::next:
            parts_->stage.play(scene);
            break;
        case net::SceneKind::corrected:
            parts_->stage.correct(scene);
            break;
        case net::SceneKind::cut:
            parts_->stage.jump(scene);
            break;
    }
    parts_->tick = scene.tick;
    if (parts_->latch.commander().draw) parts_->scene = scene;
}

void Window::follow(std::uint32_t slot, std::uint32_t view) { parts_->views.reseat(slot, view); }

void Window::draw(const FrameStatus& status) {
    Parts& parts = *parts_;
    const glm::vec2 size(std::max(parts.window.getSize().x, 1U), std::max(parts.window.getSize().y, 1U));
    parts.window.setView(sf::View(sf::FloatRect({0, 0}, {size.x, size.y})));
    const auto now = std::chrono::steady_clock::now();
    const float seconds = std::chrono::duration<float>(now - std::exchange(parts.drawn, now)).count();
    parts.stage.set_audience(parts.views.players());
    parts.stage.set_blend(status.blend);
    parts.views.steer(parts.latch, parts.stage, std::min(seconds, 0.25F));
    parts.views.follow(parts.stage, size.x / size.y);
    parts.window.clear();
    for (std::uint32_t player = 0; parts.scenes != 0 && player < parts.latch.players(); ++player)
        parts.draw_view(player, status);
    draw_panel(parts.window, {}, {1, 0}, status.notes);
    draw_panel(parts.window, {}, {0.5F, 0.5F}, status.banner, 16);
    if (status.paused) draw_panel(parts.window, {}, {0.5F, 0.3F}, {"Paused"}, 24);
    parts.window.display();
    parts.set_title(status.paused);
}

void run_match(LocalMatch& match, Window& window, const std::function<bool()>& cancelled) {
    // The first frame compiles shaders, which should not count as time played.
    window.draw({});
    auto before = std::chrono::steady_clock::now();
    while (!match.finished() && !cancelled()) {
        const WindowRequests requests = window.poll();
        if (requests.quit) return;
        if (requests.toggle_pause) match.set_paused(!match.paused());
        const auto now = std::chrono::steady_clock::now();
        match.advance(now - before);
        before = now;
        window.draw({.blend = match.blend(), .paused = match.paused(), .simulation = &match.simulation()});
    }
}

}  // namespace lockstep::play
