#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/replay/query/event_watch.hpp>
#include <lockstep/viewer/state_tree.hpp>
#include <lockstep/viewer/window.hpp>

#include "cameras.hpp"
#include "editing.hpp"
#include "errand.hpp"
#include "takeover.hpp"

namespace lockstep::viewer {

enum class SidebarTab { state, entities, events, search, notes };
enum class DockTab { timeline, input };

/// The fields on show, which are read again only when the picture, the entity or the folding changes.
struct Inspection {
    /// The entity of `tree`, unless that is stale.
    std::optional<Entity> of;
    bool has_fields = false;
    StateTree tree;
    std::string filter;
    /// The field that the buttons under the tree act on.
    std::optional<FieldRef> chosen;
    bool chosen_is_number = false;
};

struct EntityList {
    bool stale = true;
    std::string filter;
    /// Those that pass the filter, and the text of their names.
    std::vector<query::ListedEntity> rows;
    NameTable names;
};

struct EventList {
    struct Row {
        Tick tick;
        const std::string* name;
        const Lane::Entry* entry;
    };

    std::string filter;
    bool only_selected = false;
    /// The `Timeline::lanes_revision`, the filter and the entity that `rows` point into and were made with.
    std::optional<std::tuple<std::uint64_t, std::string, Entity>> made_for;
    std::vector<Row> rows;
    /// The tick that it last scrolled to.
    std::optional<Tick> followed;
};

struct Search {
    std::string typed;
    /// The text of `series`.
    std::string asked;
    std::shared_ptr<const Series> series;
    std::string refusal;
};

struct Notes {
    /// The bookmark whose note is in the box.
    std::optional<Marker> open;
    std::string typed;
    /// The box is to take the keyboard.
    bool focus = false;
};

struct Plot {
    FieldRef field;
    std::string top_path;
    /// What its entity was called when the plot was made.
    std::string owner;
    std::shared_ptr<const Series> first;
    /// Null unless there is a ghost.
    std::shared_ptr<const Series> second;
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

    /// The chosen field, from the top of the state. Throws `Error` if there is none.
    std::string chosen_top_path();
    /// Adds a plot of the chosen field, or takes it away.
    void toggle_plot();
    void find_change(bool backwards);
    /// Offers a condition on the chosen field.
    void search_for_chosen();
    void start_search();
    void add_bookmark();
    /// Stores what has been typed for the open bookmark.
    void keep_note();
    /// Moves one end of the range to the tick on show.
    void mark_range(bool its_end);

    /// The inputs that the grid's buttons act on: those of the range, or else that of the tick on show.
    TickRange edited_ticks() const;
    /// As a step forward, but in the grid it goes on past the end.
    void advance_a_tick();
    void insert_ticks();
    void erase_ticks();
    void save_more(const WorkBudget& budget);
    /// Writes what is not saved, and waits for an export. For the end of the session.
    void finish_files();

    /// Runs `action`, and shows the message of any `Error` that it throws.
    void attempt(const std::function<void()>& action);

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
    /// For the grid, and for the commands that led up to the tick on show.
    InputTrack::Cursor inputs{playback.input_track()};
    present::Speaker speaker;
    present::Stage stage;
    present::Stage ghost;
    Cameras cameras;
    /// Those of the latest frame.
    std::vector<present::View> views{1};
    std::optional<Takeover> takeover;
    Entity selected;
    SidebarTab sidebar_tab = SidebarTab::state;
    DockTab dock_tab = DockTab::timeline;
    Inspection inspection;
    EntityList entity_list;
    EventList event_list;
    Search search;
    Notes notes;
    std::vector<Plot> plots;
    /// What the timeline shows, and the tick that it last scrolled to.
    gui::TimeAxis axis{static_cast<double>(playback.first_tick()), static_cast<double>(UINT32_MAX)};
    std::optional<Tick> revealed;
    /// Both its ends are ticks of the replay.
    std::optional<TickRange> range;
    /// Where the drag that selects it began.
    std::optional<Tick> range_anchor;
    std::string typed_tick;
    bool focus_tick_box = false;
    Editing editing;
    std::optional<Errand> errand;
    bool errand_writes = false;
    /// In pixels.
    float sidebar_width = 380;
    float dock_height = 190;
    bool show_dock = true;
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
