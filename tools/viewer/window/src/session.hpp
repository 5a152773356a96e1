#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <lockstep/gui/inspector.hpp>
#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/viewer/window.hpp>

#include "cameras.hpp"
#include "takeover.hpp"

namespace lockstep::viewer {

/// The fields on show, which are read again only when the picture or the entity changes.
struct Inspection {
    std::optional<Entity> of;
    std::optional<FieldRows> first;
    std::optional<FieldRows> second;
    gui::FieldTable table;
};

/// All that the panels show, and what both a key and a button can do to it.
struct Session {
    Session(Playback replay, const std::shared_ptr<const present::Looks>& looks,
            WindowOptions window_options);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const ReplayHeader& header() const { return playback.replay().header(); }
    /// The branch's while there is one, as are the next two.
    Tick tick() const { return takeover ? takeover->branch().tick() : playback.tick(); }
    const Scene& scene() const { return takeover ? takeover->branch().scene() : playback.scene(); }
    bool moving() const { return takeover ? !takeover->paused : playback.playing(); }

    /// Whether the game's own picture is on show, in place of its scene.
    bool shows_picture() const {
        const Abilities can = playback.abilities();
        return can.picture && (prefers_picture || !can.scene);
    }

    /// Moves the replay or the branch on by a frame, working for about `work_time`.
    void advance(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds work_time);

    void toggle_play();
    /// Pauses if it is already playing that way.
    void play_toward(bool reverse);
    /// Goes up or down the list of speeds.
    void change_speed(int notches);
    void skip(std::int64_t ticks);
    /// Pauses there.
    void go_to(Tick to);
    void go_to_first_difference();
    /// The next marker or mismatch.
    void go_to_next_mark();
    void watch_player(std::uint32_t player);
    void follow_selected();

    void take_control();
    /// Returns to the replay, unless saving fails.
    void save_branch();
    /// Throws if it cannot be written.
    void write_branch(const std::filesystem::path& path);
    void leave_branch();

    /// Whether the process has been asked to stop.
    bool interrupted() const { return options.interrupted && options.interrupted(); }

    /// Shows a message for some seconds.
    void say(std::string message);

    WindowOptions options;
    Playback playback;
    /// For the commands that led up to the tick on show.
    InputCursor inputs{playback.replay()};
    present::Speaker speaker;
    present::Stage stage;
    present::Stage ghost;
    Cameras cameras;
    /// Those of the latest frame.
    std::vector<present::View> views{1};
    std::optional<Takeover> takeover;
    Entity selected;
    Inspection inspection;
    std::string notice;
    std::chrono::nanoseconds notice_left{};
    bool camera_placed = false;
    bool show_sidebar = true;
    bool show_help = false;
    bool show_ghost = true;
    bool prefers_picture = true;
    /// Between the two sides' own pictures, in the latest frame.
    std::optional<std::size_t> differing_pixels;
    bool muted = false;
    bool quit = false;
};

}  // namespace lockstep::viewer
