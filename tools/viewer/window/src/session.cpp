#include "session.hpp"

#include <algorithm>
#include <array>

#include <lockstep/sim/base/error.hpp>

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
    if (takeover) {
        takeover->advance(elapsed, stage, views.front());
        takeover->steer(elapsed, views.front(), cameras);
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + work_time;
    const Frame frame =
        playback.advance(elapsed, [deadline] { return std::chrono::steady_clock::now() < deadline; });
    if (frame.first.jump || frame.first.play) inspection.of.reset();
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
