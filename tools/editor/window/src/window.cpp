#include <algorithm>
#include <thread>

#include <imgui.h>
#include <imgui_internal.h>

#include <lockstep/editor/window.hpp>
#include <lockstep/gui/backend.hpp>
#include <lockstep/gui/versions.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/window.hpp>

#include "panels/panels.hpp"
#include "state/actions.hpp"
#include "state/saving.hpp"
#include "views/outliner.hpp"
#include "views/script_view.hpp"
#include "views/turntable.hpp"
#include "views/views.hpp"

namespace lockstep::editor {
namespace {

constexpr float toolbar_pixels = 45;
constexpr float status_pixels = 35;
constexpr float composer_pixels = 520;
constexpr float findings_pixels = 104;

/// A rectangle of the window, from which the parts are cut.
struct Region {
    glm::vec2 corner;
    glm::vec2 size;

    /// Takes so many pixels from the start of an axis or, if they are negative, from its end.
    Region cut(int axis, float pixels) {
        Region part = *this;
        part.size[axis] = std::abs(pixels);
        size[axis] = std::max(size[axis] - std::abs(pixels), 1.0F);
        if (pixels > 0) corner[axis] += pixels;
        if (pixels < 0) part.corner[axis] += size[axis];
        return part;
    }
};

class EditorWindow {
public:
    explicit EditorWindow(Session& session) : session_(session) {}

    void run() {
        using namespace std::chrono_literals;
        auto previous = std::chrono::steady_clock::now();
        auto active = previous;
        while (!session_.quit && !(session_.options.interrupted && session_.options.interrupted())) {
            const auto now = std::chrono::steady_clock::now();
            const auto elapsed = now - std::exchange(previous, now);
            // Asked before the new frame, in which Escape has already closed a menu.
            const bool menu_open = GImGui->OpenPopupStack.Size > (question_shown_ ? 1 : 0);
            const std::vector<sf::Event> events = gui_.begin_frame(elapsed);
            for (const sf::Event& event : events)
                session_.attempt([&] { handle(present::read_event(event), menu_open); });
            session_.attempt([&] { folder_watch_.advance(elapsed); });
            window_.clear();
            session_.attempt([&] { session_.trial ? play(elapsed) : edit(elapsed); });
            gui_.end_frame();
            window_.display();
            show_title();
            if (!events.empty() || session_.trial) active = now;
            if (now - active > 1s) std::this_thread::sleep_for(60ms);
        }
    }

private:
    void handle(const present::WindowEvent& event, bool menu_open) {
        if (event.kind == present::WindowEvent::Kind::closed) {
            session_.attempt([&] { session_.end_trial(); });
            close_project(session_);
        }
        if (session_.trial) session_.trial->handle(event, window_.getSize());
        if (!event.is_key_press()) return;
        const present::KeyStroke& key = event.key;
        if (session_.trial) {
            if (key.code == present::Key::Escape) session_.end_trial();
        } else if (session_.question || (!gui::typing() && !menu_open)) {
            press_key(session_, key);
        } else if (menu_open && key.code == present::Key::Escape) {
            ImGui::ClosePopupsOverWindow(nullptr, false);
        }
    }

    glm::vec2 screen() const {
        return {std::max(window_.getSize().x, 1U), std::max(window_.getSize().y, 1U)};
    }

    void play(std::chrono::nanoseconds elapsed) {
        LiveTrial& trial = *session_.trial;
        try {
            trial.advance(elapsed, screen().x / screen().y);
        } catch (const std::exception& error) {
            const std::string tick = std::to_string(trial.tick());
            session_.attempt([&] { session_.end_trial(); });
            throw Error("The game stopped on tick " + tick + ": " + error.what());
        }
        render(trial.stage(), trial.view());
        present::draw_hud(window_, trial.view(), trial.stage().hud(trial.view().player));
        draw_trial_help(trial);
    }

    void edit(std::chrono::nanoseconds elapsed) {
        session_.attempt([&] { session_.refresh(); });
        Region rest{{0, 0}, screen()};
        rest.cut(1, draw_menu_bar(session_));
        part("toolbar", rest.cut(1, toolbar_pixels), [&] { draw_toolbar(session_); });
        part("status", rest.cut(1, -status_pixels), [&] { draw_status_line(session_); });
        PanelContext context{
            session_.document(), session_.vocabulary,
            session_.level,      session_.selection,
            session_.resource,   session_.checks.problems(),
            session_.look_names, [this](const std::function<void()>& command) { session_.attempt(command); }};
        const Tab tab = session_.tab;
        if (tab == Tab::level || tab == Tab::entity) {
            part("palette", rest.cut(0, palette_pixels_), [&] { draw_left_panel(); });
            gui::splitter("palette edge", {{rest.corner.x, rest.corner.y}, rest.size.y}, palette_pixels_,
                          {180, screen().x / 3});
        }
        if (tab == Tab::level) {
            const Region panel = rest.cut(0, -inspector_pixels_);
            part("selection", panel, [&] { selection_panel_.draw(context); });
            gui::splitter("selection edge", {{panel.corner.x, panel.corner.y}, panel.size.y, true, -1},
                          inspector_pixels_, {280, screen().x / 2});
        }
        if (tab == Tab::entity)
            part("composer", rest.cut(0, composer_pixels), [&] { resource_panel_.draw(context); });
        if (!session_.checks.problems().empty() || !session_.checks.recording().empty())
            part("findings", rest.cut(1, -findings_pixels), [&] { draw_findings(session_); });
        if (tab == Tab::level) {
            session_.viewport.corner = rest.corner;
            session_.viewport.size = rest.size;
            picture_part("level", rest, [&] { draw_level_view(session_); });
            render(session_.stage, {area_of(rest), session_.viewport.camera(), {}});
        } else if (tab == Tab::entity) {
            picture_part("turntable", rest, [&] { turntable_.draw(session_); });
            render(turntable_.stage(), {area_of(rest), turntable_.camera(), {}});
        } else if (tab == Tab::script) {
            part("script", rest, [&] { script_view_.draw(session_); });
        } else {
            part("wiring", rest, [&] { wiring_panel_.draw(context); });
        }
        draw_question(session_);
        question_shown_ = session_.question.has_value();
        session_.checks.follow(session_.document(), session_.level.level(), elapsed);
    }

    void draw_left_panel() {
        bool& outlining = session_.overlays.outliner;
        if (session_.tab == Tab::level) {
            if (gui::button("Palette", "What can be placed", !outlining)) outlining = false;
            ImGui::SameLine(0, 3);
            if (gui::button("Outliner", "What the level holds. Key: O", outlining)) outlining = true;
        }
        session_.tab == Tab::level&& outlining ? outliner_.draw(session_) : draw_palette(session_, filter_);
    }

    /// If `draw` throws, the rest of the window still works, so that the cause can be undone.
    void part(const char* id, const Region& region, const std::function<void()>& draw) {
        gui::begin_panel(id, {region.corner.x, region.corner.y}, {region.size.x, region.size.y});
        try {
            draw();
            ImGui::End();
        } catch (const std::exception& error) {
            session_.say(error.what(), true);
            gui::close_open_scopes();
        }
    }

    /// A part that the renderer's picture shows through.
    void picture_part(const char* id, const Region& region, const std::function<void()>& draw) {
        ImGui::SetNextWindowBgAlpha(0);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        ImGui::SetNextWindowContentSize({1, 1});
        gui::begin_panel(id, {region.corner.x, region.corner.y}, {region.size.x, region.size.y});
        ImGui::PopStyleVar();
        session_.attempt(draw);
        ImGui::End();
    }

    present::Area area_of(const Region& region) const {
        return {region.corner / screen(), region.size / screen()};
    }

    void render(const present::Stage& stage, const present::View& view) {
        session_.attempt([&] {
            stage.draw(view.camera, picture_);
            renderer_.draw(window_, view, picture_, stage.looks());
        });
    }

    void show_title() {
        std::string title = editor_title(session_);
        if (title == title_) return;
        title_ = std::move(title);
        window_.setTitle(sf::String::fromUtf8(title_.begin(), title_.end()));
    }

    Session& session_;
    FolderWatch folder_watch_{session_};
    present::StageWindow window_{60};
    gui::Backend gui_{window_};
    present::Renderer renderer_;
    present::Picture picture_;
    Turntable turntable_{session_.options.looks};
    SelectionPanel selection_panel_;
    ResourcePanel resource_panel_;
    WiringPanel wiring_panel_;
    Outliner outliner_;
    ScriptView script_view_;
    float palette_pixels_ = 214;
    float inspector_pixels_ = 340;
    std::string filter_;
    std::string title_;
    bool question_shown_ = false;
};

}  // namespace

bool run_window(const Game& game, const WindowOptions& options) {
    present::require_display();
    Session session(game, options);
    EditorWindow(session).run();
    return !session.quit && keep_recovery(session);
}

}  // namespace lockstep::editor
