#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/state/diff.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/viewer/branch.hpp>
#include <lockstep/viewer/inspector.hpp>
#include <lockstep/viewer/rerecording.hpp>
#include <lockstep/viewer/series.hpp>
#include <lockstep/viewer/timeline.hpp>
#include <lockstep/viewer/work_budget.hpp>

namespace lockstep::viewer {

inline constexpr double slowest_speed = 0.1;
/// As fast as the work budget allows.
inline constexpr double full_speed = std::numeric_limits<double>::infinity();

/// A replay and the game that plays it. With no game, its stored scenes and states are shown.
struct Source {
    Replay replay;
    std::optional<Game> game;
};

struct PlaybackOptions {
    /// For all sides together.
    std::size_t keyframe_budget_bytes = 256'000'000;
    /// A frame stops gathering the events of skipped ticks when it has this many.
    std::size_t most_skipped_events = 256;
    /// Another replay, or the same one with another game, on the same timeline.
    std::optional<Source> second;
};

enum class Side { first, second };

/// What to hand to a `Stage`, in this order. The scenes are null if there is nothing new, and last until the
/// next `advance`.
struct Cue {
    const Scene* jump = nullptr;
    const Scene* play = nullptr;
};

struct Frame {
    Cue first;
    Cue second;
    /// For `Stage::set_blend`. It falls in reverse.
    float blend = 1;
};

/// All of the viewer that needs no window. Controls take effect in `advance`. It starts paused.
class Playback {
public:
    /// Throws `Error` if a game cannot start its replay, if a side has neither a game nor stored scenes, or
    /// if the sides share no tick. Later failures of a game go to its `timeline`.
    Playback(Replay replay, std::optional<Game> game, PlaybackOptions options = {});
    Playback(Playback&&) noexcept;
    Playback& operator=(Playback&&) noexcept;
    ~Playback();

    /// Call it once a frame. It moves towards the wanted tick, then spends what is left of `budget` on the
    /// series and the background pass. Play that cannot keep up slows down, and it pauses at either end.
    Frame advance(std::chrono::duration<double> elapsed, const WorkBudget& budget);

    /// From the far end, it starts over.
    void play();
    void pause();
    bool playing() const;
    /// Times real time, from `slowest_speed` to `full_speed`.
    void set_speed(double speed);
    double speed() const;
    void set_reverse(bool reverse);
    bool reverse() const;
    /// Both pause.
    void step_forward();
    void step_back();
    /// Goes to the nearest tick that can be shown.
    void seek(Tick tick);

    /// The timeline is the first side's. The second side waits at its own ends.
    Tick first_tick() const;
    Tick last_tick() const;
    /// The tick on show.
    Tick tick() const;
    /// Where a seek is going; otherwise `tick()`.
    Tick target() const;
    /// From 0 to 1 while a seek is under way.
    std::optional<float> seek_progress() const;
    /// Whether a seek, a series, a search or the background pass has work left.
    bool busy() const;
    std::size_t keyframe_bytes() const;

    bool has_second() const;
    /// Without one, stored scenes are shown and no hash is checked.
    bool has_game(Side side = Side::first) const;
    const Replay& replay(Side side = Side::first) const;
    const Timeline& timeline(Side side = Side::first) const;
    /// Of the tick on show, as are the next three.
    const Scene& scene(Side side = Side::first) const;
    /// The game's own; with no game, the recorded one.
    std::optional<Hash> hash(Side side = Side::first) const;
    /// Null at the end.
    const TickInput* input(Side side = Side::first) const;
    /// Until the next `advance`. Null if there are no fields, and during a long seek.
    const Snapshot* snapshot(Side side = Side::first);
    /// As `Simulation::constants`.
    const Snapshot& constants() const;

    /// The frame that the game itself draws for `player`, until the next call. Null if it draws none.
    const Image* picture(std::uint32_t player, Side side = Side::first);
    Abilities abilities(Side side = Side::first) const;

    /// A field over the whole replay. It is gathered, and follows edits, for as long as the caller holds it.
    std::shared_ptr<const Series> plot(FieldRef field, Side side = Side::first);
    /// The same for a condition in the keys of a case, such as `tag = "boss", state = "dead"`. Throws `Error`
    /// for bad syntax. Any other mistake becomes the series' failure.
    std::shared_ptr<const Series> search(std::string_view condition);
    /// Starts to look for the nearest tick on which the field changes, and then pauses there. A seek ends
    /// that.
    void find_change(FieldRef field, bool backwards);
    bool finding_change() const;
    /// Once: why the last search for a change found none.
    std::optional<std::string> take_remark();

    /// The first side's input, with its edits.
    const InputTrack& input_track() const;
    /// Lets `edit` change that, and simulates again from the change. Throws `Error` with no game.
    void edit_input(const std::function<void(InputTrack&)>& edit);
    /// Starts to write the edited input as a new replay. Later edits do not reach it.
    std::unique_ptr<Rerecording> rerecord(const std::filesystem::path& path) const;

    /// Takes away one marker of the first side and adds another, in its file too. A new one on a tick that an
    /// edit has changed waits for `rerecord`, or for that edit to be undone. Throws `Error` if the file
    /// cannot be changed.
    void replace_marker(const std::optional<Marker>& removed, const std::optional<Marker>& added);
    /// The markers that wait.
    const std::vector<Marker>& unstored_markers() const;

    /// The entities whose fields or appearance differ between the sides at the tick on show, sorted.
    const std::vector<Entity>& differing_entities();
    /// The first few thousand fields that do.
    const std::vector<Difference>& differing_fields();
    /// The first tick on which the sides' hashes differ, once the background pass has found it.
    std::optional<Tick> first_difference() const;

    /// Pauses, and branches off the first side at the tick on show. Throws `Error` with no game, during a
    /// seek, or where the game has failed.
    Branch take_control();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::viewer
