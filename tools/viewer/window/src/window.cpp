#include <algorithm>
#include <thread>

#include <lockstep/gui/backend.hpp>
#include <lockstep/present/images.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/image.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/window.hpp>
#include <lockstep/viewer/window.hpp>

#include "keys.hpp"
#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

using namespace std::chrono_literals;
using FrameClock = std::chrono::steady_clock;

constexpr float bar_pixels = 76;

class ViewerWindow {
public:
    explicit ViewerWindow(Session& session) : session_(session) {}

    void run() {
        auto previous = FrameClock::now();
        auto active = previous;
        while (!session_.quit && !session_.interrupted()) {
            const auto now = FrameClock::now();
            const auto elapsed = now - std::exchange(previous, now);
            const std::vector<sf::Event> events = gui_.begin_frame(elapsed);
            for (const sf::Event& event : events) handle(present::read_event(event));
            // Work gets about half of each frame, however slow the drawing is.
            session_.advance(elapsed, std::clamp<std::chrono::nanoseconds>(elapsed / 2, 8ms, 40ms));
            draw_world();
            draw_panels();
            gui_.end_frame();
            window_.display();
            show_title();
            if (!events.empty() || session_.moving() || session_.playback.busy() || session_.editing.saving())
                active = now;
            if (now - active > 1s) std::this_thread::sleep_for(60ms);
        }
    }

private:
    void handle(const present::WindowEvent& event) {
        if (event.kind == present::WindowEvent::Kind::closed) session_.quit = true;
        if (session_.takeover) session_.takeover->handle(event, window_.getSize());
        if (event.is_key_press() && !gui::typing()) press_key(session_, event.key);
    }

    float dock_pixels() const { return session_.show_dock && !session_.takeover ? session_.dock_height : 0; }

    /// The pixels that the panels leave for the picture.
    glm::vec2 world_size() const {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        return {std::max(screen.x - (session_.show_sidebar ? session_.sidebar_width : 0), 1.0F),
                std::max(screen.y - bar_pixels - dock_pixels(), 1.0F)};
    }

    void draw_world() {
        const glm::vec2 pixels(std::max(window_.getSize().x, 1U), std::max(window_.getSize().y, 1U));
        const present::Stage& stage = session_.stage;
        session_.views = session_.cameras.views(stage, session_.header().setup.players,
                                                {{0, 0}, world_size() / pixels}, pixels);
        window_.clear();
        session_.differing_pixels.reset();
        if (session_.shows_picture()) return draw_own_pictures();
        present::Overlay overlay;
        if (session_.playback.has_second() && !session_.takeover) {
            overlay.highlighted = session_.playback.differing_entities();
            if (session_.show_ghost) overlay.ghost = &ghost_picture_;
        }
        PlayerSet audience;
        for (present::View view : session_.views) {
            audience = audience | (view.player ? PlayerSet::only(*view.player) : PlayerSet::everyone());
            const present::Dashboard board =
                session_.takeover ? session_.takeover->dashboard(stage, view) : present::Dashboard();
            if (session_.moving()) view.camera.target += stage.shake(view.camera.target, view.player);
            stage.draw(view.camera, picture_, view.player);
            stage.draw_markup(board.markup, picture_);
            if (overlay.ghost) session_.ghost.draw(view.camera, ghost_picture_, view.player);
            renderer_.draw(window_, view, picture_, stage.looks(), overlay);
            present::draw_hud(window_, view, stage.hud(view.player));
            present::draw_dashboard(window_, view, stage, board);
        }
        session_.stage.set_audience(audience);
    }

    void draw_own_pictures() {
        Playback& playback = session_.playback;
        image_renderers_.resize(session_.views.size());
        for (std::size_t i = 0; i < session_.views.size(); ++i) {
            const present::View& view = session_.views[i];
            const std::uint32_t player = view.player.value_or(session_.cameras.player);
            const Image* image = session_.takeover ? &session_.takeover->picture() : playback.picture(player);
            if (image == nullptr || image->rgb.empty()) continue;
            const Image* other = playback.has_second() && !session_.takeover
                                     ? playback.picture(player, Side::second)
                                     : nullptr;
            if (other == nullptr) {
                image_renderers_[i].draw(window_, view.area, *image);
                continue;
            }
            const present::ImagePair pair = present::side_by_side(*image, *other, session_.show_ghost);
            session_.differing_pixels = session_.differing_pixels.value_or(0) + pair.differing_pixels;
            image_renderers_[i].draw(window_, view.area, pair.both);
        }
    }

    void draw_panels() {
        const glm::vec2 world = world_size();
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const float bar_top = world.y + dock_pixels();
        if (session_.show_sidebar) {
            gui::begin_panel("sidebar", {world.x, 0}, {session_.sidebar_width, bar_top});
            sidebar_panel(session_);
            ImGui::End();
            gui::splitter("sidebar edge", {{world.x, 0}, bar_top, true, -1}, session_.sidebar_width,
                          {330, screen.x - 200});
        }
        if (dock_pixels() > 0) {
            gui::begin_panel("dock", {0, world.y}, {world.x, bar_top - world.y});
            dock_panel(session_);
            ImGui::End();
            gui::splitter("dock edge", {{0, world.y}, world.x, false, -1}, session_.dock_height,
                          {110, screen.y - bar_pixels - 80});
        }
        gui::begin_panel("bar", {0, bar_top}, {screen.x, bar_pixels + 1});
        if (session_.takeover) {
            branch_panel(session_);
        } else {
            overview_panel(session_);
            transport_panel(session_);
        }
        ImGui::End();
        world_panel(session_);
        if (session_.errand) errand_panel(session_, world.x);
        if (session_.show_help) help_panel(session_);
    }

    void show_title() {
        std::string title = window_title(session_);
        if (title == title_) return;
        title_ = std::move(title);
        window_.setTitle(sf::String::fromUtf8(title_.begin(), title_.end()));
    }

    Session& session_;
    present::StageWindow window_{60};
    gui::Backend gui_{window_};
    present::Renderer renderer_;
    std::vector<present::ImageRenderer> image_renderers_;
    present::Picture picture_;
    present::Picture ghost_picture_;
    std::string title_;
};

}  // namespace

void run_window(Playback playback, const std::shared_ptr<const present::Looks>& looks,
                const WindowOptions& options) {
    present::require_display();
    Session session(std::move(playback), looks, options);
    ViewerWindow(session).run();
    session.finish_files();
}

}  // namespace lockstep::viewer
