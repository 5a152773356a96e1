#include "session.hpp"

#include <algorithm>
#include <array>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content/toml.hpp>

#include "new_files.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

constexpr std::array speeds{slowest_speed, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, full_speed};
/// Any faster, sounds are only noise.
constexpr double fastest_audible_speed = 2;

void follow_cue(present::Stage& stage, const Cue& cue, float blend) {
    if (cue.jump) stage.jump(*cue.jump);
    if (cue.play) stage.play(*cue.play);
    stage.set_blend(blend);
}

}  // namespace

Session::Session(Playback replay, const std::shared_ptr<const present::Looks>& looks,
                 WindowOptions window_options)
    : options(std::move(window_options)),
      playback(std::move(replay)),
      speaker(*looks),
      stage(looks, {.tick_rate = header().tick_rate,
                    .on_sound =
                        [this](Name sound, glm::vec3 position, float volume) {
                            if (!muted && (takeover || playback.speed() <= fastest_audible_speed))
                                speaker.play(sound, position, volume);
                        }}),
      ghost(looks, {.tick_rate = header().tick_rate, .effects = false}) {}

void Session::advance(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds work_time) {
    notice_left -= elapsed;
    speaker.listen_from(cameras.camera.target);
    if (errand) attempt([&] { errand->poll(); });
    if (takeover) {
        takeover->advance(elapsed, stage, views.front());
        takeover->steer(elapsed, views.front(), cameras);
        return;
    }
    const auto budget_of = [](std::chrono::nanoseconds time) {
        return [deadline = std::chrono::steady_clock::now() + time] {
            return std::chrono::steady_clock::now() < deadline;
        };
    };
    attempt([&] {
        if (editing.saving()) save_more(budget_of(work_time));
    });
    const Frame frame = playback.advance(elapsed, budget_of(work_time));
    if (const std::optional<std::string> remark = playback.take_remark()) say(*remark);
    if (range && range->to > playback.last_tick()) range.reset();
    if (frame.first.jump || frame.first.play) {
        inspection.of.reset();
        entity_list.stale = true;
    }
    follow_cue(stage, frame.first, frame.blend);
    if (playback.has_second()) follow_cue(ghost, frame.second, frame.blend);
    if (!camera_placed && !scene().entities.empty()) {
        camera_placed = true;
        if (scene().avatars.empty()) cameras.fit(scene());
    }
}

void Session::toggle_play() { play_toward(playback.playing() && playback.reverse()); }

void Session::play_toward(bool reverse) {
    if (playback.playing() && playback.reverse() == reverse) {
        playback.pause();
        return;
    }
    playback.set_reverse(reverse);
    playback.play();
}

void Session::change_speed(int notches) {
    const auto index = std::lower_bound(speeds.begin(), speeds.end(), playback.speed()) - speeds.begin();
    playback.set_speed(speeds[std::clamp<std::ptrdiff_t>(index + notches, 0, std::ssize(speeds) - 1)]);
}

void Session::skip(std::int64_t ticks) {
    playback.seek(static_cast<Tick>(
        std::clamp<std::int64_t>(playback.target() + ticks, playback.first_tick(), playback.last_tick())));
}

void Session::go_to(Tick to) {
    playback.pause();
    playback.seek(to);
}

void Session::go_to_first_difference() {
    const auto first =
        playback.has_second() ? playback.first_difference() : playback.timeline().mismatches.first();
    if (first) {
        go_to(*first);
    } else {
        say(playback.busy() ? "No difference so far; the search goes on." : "No difference was found.");
    }
}

void Session::go_to_next_mark() {
    std::vector<Tick> ticks = playback.timeline().mismatches.ticks();
    for (const Marker& marker : playback.timeline().markers) ticks.push_back(marker.tick);
    std::erase_if(ticks, [&](Tick each) { return each <= playback.target(); });
    if (ticks.empty()) {
        say("No marker or mismatch lies ahead.");
    } else {
        go_to(*std::min_element(ticks.begin(), ticks.end()));
    }
}

void Session::watch_player(std::uint32_t player) {
    if (player >= header().setup.players) return;
    cameras.mode = Cameras::Mode::player;
    cameras.player = player;
}

void Session::follow_selected() {
    if (!selected) {
        say("Click an entity first.");
        return;
    }
    cameras.mode = Cameras::Mode::entity;
    cameras.entity = selected;
}

std::string Session::chosen_top_path() {
    const Snapshot* state = playback.snapshot();
    if (!inspection.chosen || state == nullptr) throw Error("Click a field first.");
    const Scope scope = scope_of(state->fields(), inspection.chosen->entity, playback.scene());
    if (scope.entity && scope.path.empty()) throw Error("That entity is not there on this tick.");
    return scope.top_path(inspection.chosen->path);
}

void Session::toggle_plot() {
    constexpr std::size_t most_plots = 8;
    constexpr float pixels_for_each = 84;
    if (std::erase_if(plots, [&](const Plot& plot) { return plot.field == inspection.chosen; }) != 0) return;
    const std::string path = chosen_top_path();
    if (!inspection.chosen_is_number) throw Error("Only a number can be plotted.");
    if (plots.size() == most_plots) throw Error("There is room for 8 plots; close one first.");
    const FieldRef& field = inspection.chosen.value();
    plots.push_back({field, path, field.entity ? entity_text(*this, *field.entity) : "", playback.plot(field),
                     playback.has_second() ? playback.plot(field, Side::second) : nullptr});
    show_dock = true;
    dock_tab = DockTab::timeline;
    dock_height = std::max(
        dock_height, 150 + pixels_for_each * static_cast<float>(std::min<std::size_t>(plots.size(), 2)));
}

void Session::find_change(bool backwards) {
    if (!inspection.chosen) throw Error("Click a field first.");
    playback.find_change(*inspection.chosen, backwards);
}

void Session::search_for_chosen() {
    const std::string path = chosen_top_path();
    const std::optional<Value> value = playback.snapshot()->fields().find(path);
    std::string test = "is = 0";
    if (value && value->kind() <= Kind::angle && value->text().empty()) {
        test = "is = " + lockstep::detail::decimal_of(*value);
    } else if (value && value->kind() <= Kind::text) {
        test = "is = " + loading::toml_string(value->kind() == Kind::text ? std::string(value->text())
                                                                          : to_text(*value));
    }
    search.typed = "field = " + loading::toml_string(path) + ", " + test;
    sidebar_tab = SidebarTab::search;
    start_search();
}

void Session::start_search() {
    search = {.typed = search.typed, .asked = search.typed};
    try {
        if (!search.typed.empty()) search.series = playback.search(search.typed);
    } catch (const Error& error) {
        search.refusal = error.what();
    }
}

void Session::add_bookmark() {
    playback.pause();
    const Marker bookmark{playback.tick(), bookmark_name, ""};
    playback.replace_marker(std::nullopt, bookmark);
    notes = {bookmark, "", true};
    show_sidebar = true;
    sidebar_tab = SidebarTab::notes;
}

void Session::keep_note() {
    if (!notes.open || notes.open->text == notes.typed) return;
    const Marker noted{notes.open->tick, bookmark_name, notes.typed};
    playback.replace_marker(notes.open, noted);
    notes.open = noted;
}

void Session::mark_range(bool its_end) {
    const TickRange whole{playback.first_tick(), playback.last_tick()};
    const TickRange before = range.value_or(whole);
    const Tick now = playback.target();
    range = its_end ? TickRange{before.from < now ? before.from : whole.from, now}
                    : TickRange{now, before.to > now ? before.to : whole.to};
    if (range->from == range->to) range.reset();
}

TickRange Session::edited_ticks() const {
    return range.value_or(TickRange{playback.target(), playback.target() + 1});
}

void Session::advance_a_tick() {
    if (show_dock && dock_tab == DockTab::input && playback.target() == playback.last_tick())
        playback.edit_input(&InputTrack::extend);
    playback.step_forward();
}

void Session::insert_ticks() {
    playback.edit_input([&](InputTrack& input) { input.insert(edited_ticks()); });
}

void Session::erase_ticks() {
    playback.edit_input([&](InputTrack& input) { input.erase(edited_ticks()); });
    range.reset();
}

void Session::save_more(const WorkBudget& budget) {
    if (!editing.save_more(budget)) return;
    say("Saved " + editing.saved_path.string());
    if (options.on_saved) options.on_saved(editing.saved_path);
}

void Session::finish_files() {
    const auto without_limit = [] { return true; };
    attempt([&] { keep_note(); });
    if (takeover) write_branch(free_path_beside(playback.replay().path(), "branch"));
    while (editing.saving() || editing.unsaved(playback)) {
        if (options.on_saving) options.on_saving();
        if (!editing.saving()) editing.start_saving(playback);
        save_more(without_limit);
    }
    if (errand && errand_writes) errand->finish([&] { return interrupted(); });
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        say(error.what());
    }
}

void Session::take_control() {
    if (header().setup.players == 0) {
        say("This match has no player to control.");
        return;
    }
    try {
        takeover.emplace(playback, cameras.player);
    } catch (const Error& error) {
        say(error.what());
        return;
    }
    watch_player(cameras.player);
    stage.jump(scene());
    show_help = false;
}

void Session::save_branch() {
    const std::filesystem::path path = takeover->typed_path.data();
    try {
        write_branch(path);
    } catch (const std::exception& error) {
        say(error.what());
        return;
    }
    say("Saved " + path.string());
    leave_branch();
}

void Session::write_branch(const std::filesystem::path& path) {
    if (options.on_saving) options.on_saving();
    takeover->save(path);
    if (options.on_saved) options.on_saved(path);
}

void Session::leave_branch() {
    takeover.reset();
    stage.jump(scene());
}

void Session::say(std::string message) {
    notice = std::move(message);
    notice_left = std::chrono::seconds(6);
}

}  // namespace lockstep::viewer
