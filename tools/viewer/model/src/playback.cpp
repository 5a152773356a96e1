#include <algorithm>
#include <cmath>
#include <deque>

#include <lockstep/replay/markers.hpp>
#include <lockstep/replay/query/condition_watch.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/viewer/playback.hpp>

#include "differing.hpp"
#include "projector.hpp"
#include "survey.hpp"
#include "tracker.hpp"

namespace lockstep::viewer {

using detail::Motion;

struct Playback::State {
    struct Track {
        Track(Source source, std::size_t keyframe_budget_bytes, std::size_t most_skipped_events)
            : loaded(std::move(source), keyframe_budget_bytes),
              projector(loaded, most_skipped_events),
              survey(loaded),
              tracker(loaded) {}

        detail::LoadedReplay loaded;
        detail::Projector projector;
        detail::Survey survey;
        detail::Tracker tracker;
    };

    struct Goal {
        Tick tick;
        Motion motion;
    };

    detail::LoadedReplay& loaded() { return tracks.front().loaded; }
    bool seeking() const { return goal && goal->motion == Motion::jump; }

    bool stale() const {
        return std::ranges::any_of(tracks, [](const Track& side) { return side.projector.stale(); });
    }

    Track& track(Side side) {
        LOCKSTEP_ASSERT(side == Side::first || tracks.size() > 1, "this playback has no second side");
        return side == Side::first ? tracks.front() : tracks.back();
    }

    /// Returns whether the goal is now on show.
    bool reach_goal(const WorkBudget& budget) {
        for (Track& side : tracks) {
            if (!side.projector.prepare(loaded().clamp(goal->tick), goal->motion, budget)) return false;
        }
        tick = loaded().clamp(goal->tick);
        for (Track& side : tracks) side.projector.show(tick, goal->motion);
        blends = goal->motion != Motion::jump;
        position = blends ? std::clamp<double>(position, tick - 1.0, tick) : tick;
        goal.reset();
        differing.reset();
        return true;
    }

    void move(double seconds, const WorkBudget& budget) {
        if (!goal && stale()) goal = {tick, Motion::jump};
        // A stage is cued for one kind of motion a frame.
        if (goal && (!reach_goal(budget) || !blends || reverse)) return;
        if (!playing) return;
        const double rate = loaded().source.replay.header().tick_rate;
        if (reverse) {
            constexpr double full_reverse_speed = 256;
            play_back_to(position - seconds * rate * std::min(speed, full_reverse_speed), budget);
        } else {
            play_on_to(speed == full_speed ? full_speed : position + seconds * rate * speed, budget);
        }
    }

    void play_on_to(double wanted, const WorkBudget& budget) {
        while (tick < wanted && tick < loaded().last()) {
            goal = {tick + 1, Motion::forward};
            if (!reach_goal(budget)) break;
            // A picture is drawn from the live state, so the run must not be left past the tick on show.
            if (loaded().abilities.picture && !budget()) break;
        }
        position = std::min<double>(wanted, tick);
        playing = position < loaded().last();
    }

    void play_back_to(double wanted, const WorkBudget& budget) {
        position = std::max<double>(wanted, loaded().first());
        playing = position > loaded().first();
        const auto newer = static_cast<Tick>(std::ceil(position));
        if (newer == tick && blends) return;
        goal = {newer, Motion::reverse};
        reach_goal(budget);
    }

    /// The pass that is furthest behind, so that both visit each tick in turn. Null if all are done.
    detail::Survey* next_survey() {
        detail::Survey* next = nullptr;
        for (Track& side : tracks) {
            if (!side.survey.done() && (next == nullptr || side.survey.next() < next->next()))
                next = &side.survey;
        }
        return next;
    }

    bool tracking() const {
        return finder || std::ranges::any_of(tracks, [](const Track& side) { return side.tracker.busy(); });
    }

    void end_finding() {
        if (finder->found) goal = {*finder->found, Motion::jump};
        if (!finder->found)
            remark = finder->failure.empty() ? "It does not change in that direction." : finder->failure;
        finder.reset();
    }

    const detail::Differing& compare_shown() {
        if (!differing) differing = detail::compare_shown(tracks.front().projector, tracks.back().projector);
        return *differing;
    }

    void follow_edit(Tick edited) {
        loaded().note_edit(edited);
        finder.reset();
        if (first_difference > edited) first_difference.reset();
        tracks.front().tracker.rewind(edited);
        tracks.front().projector.forget();
        tracks.front().survey.rewind(edited);
        // The passes compare the sides only while they are level.
        if (!first_difference) tracks.back().survey.rewind(edited);
        if (edited <= tick) goal = {loaded().clamp(goal ? goal->tick : tick), Motion::jump};
    }

    /// Puts those of `unstored_markers` into the file whose ticks are the recorded ones again.
    void store_markers() {
        while (!unstored_markers.empty() && loaded().is_recorded(unstored_markers.front().tick)) {
            lockstep::detail::replace_marker(loaded().input.replay(), std::nullopt, unstored_markers.front());
            unstored_markers.erase(unstored_markers.begin());
        }
    }

    /// What an edit has made untrue is left out.
    std::vector<Marker> lasting_markers() {
        std::vector<Marker> markers = loaded().timeline.markers;
        std::erase_if(markers, [&](const Marker& marker) {
            return marker.name != bookmark_name && !loaded().is_recorded(marker.tick);
        });
        return markers;
    }

    void work_in_background(const WorkBudget& budget) {
        while (finder && !finder->done() && budget()) finder->work();
        if (finder && finder->done()) end_finding();
        for (Track& side : tracks) {
            while (side.tracker.busy() && budget()) side.tracker.work();
        }
        for (detail::Survey* survey = next_survey(); survey != nullptr && budget(); survey = next_survey()) {
            survey->work();
            if (!first_difference) first_difference = tracks.front().survey.difference(tracks.back().survey);
        }
    }

    /// A deque, since the parts of a track refer to each other.
    std::deque<Track> tracks;
    std::optional<detail::ChangeFinder> finder;
    std::optional<std::string> remark;
    /// In order of time.
    std::vector<Marker> unstored_markers;
    std::optional<Goal> goal;
    Tick tick = 0;
    /// The moment on show, from `tick - 1` to `tick`.
    double position = 0;
    /// Whether the stages hold the tick before too.
    bool blends = false;
    bool playing = false;
    bool reverse = false;
    double speed = 1;
    std::optional<detail::Differing> differing;
    std::optional<Tick> first_difference;
};

Playback::Playback(Replay replay, std::optional<Game> game, PlaybackOptions options)
    : state_(std::make_unique<State>()) {
    const std::size_t share = options.keyframe_budget_bytes / (options.second ? 2 : 1);
    state_->tracks.emplace_back(Source{std::move(replay), std::move(game)}, share,
                                options.most_skipped_events);
    if (options.second) {
        const Replay& other = options.second->replay;
        if (other.first_tick() > last_tick() || other.last_tick() < first_tick()) {
            throw Error("cannot show " + other.path().string() + " beside " + this->replay().path().string() +
                        ": they have no tick in common; view them one at a time");
        }
        state_->tracks.emplace_back(std::move(*options.second), share, options.most_skipped_events);
    }
    state_->position = state_->tick = first_tick();
    seek(first_tick());
}

Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;
Playback::~Playback() = default;

Frame Playback::advance(std::chrono::duration<double> elapsed, const WorkBudget& budget) {
    State& state = *state_;
    state.move(std::max(elapsed.count(), 0.0), budget);
    if (!state.playing && !state.goal) state.position = state.tick;
    state.work_in_background(budget);
    return {.first = state.tracks.front().projector.take_cue(),
            .second = has_second() ? state.tracks.back().projector.take_cue() : Cue{},
            .blend = static_cast<float>(std::clamp(state.position + 1 - state.tick, 0.0, 1.0))};
}

void Playback::play() {
    const Tick end = state_->loaded().last();
    if (target() == (reverse() ? first_tick() : end)) seek(reverse() ? end : first_tick());
    state_->playing = true;
}

void Playback::pause() { state_->playing = false; }
bool Playback::playing() const { return state_->playing; }
void Playback::set_speed(double speed) { state_->speed = speed > slowest_speed ? speed : slowest_speed; }
double Playback::speed() const { return state_->speed; }
void Playback::set_reverse(bool reverse) { state_->reverse = reverse; }
bool Playback::reverse() const { return state_->reverse; }

void Playback::step_forward() {
    pause();
    if (state_->goal) return seek(state_->goal->tick + 1);
    if (tick() < state_->loaded().last()) state_->goal = {tick() + 1, Motion::forward};
}

void Playback::step_back() {
    pause();
    const Tick from = state_->goal ? state_->goal->tick : tick();
    if (from > first_tick()) seek(from - 1);
}

void Playback::seek(Tick tick) {
    state_->finder.reset();
    state_->goal = {state_->loaded().clamp(tick), Motion::jump};
}

Tick Playback::first_tick() const { return replay().first_tick(); }
Tick Playback::last_tick() const { return input_track().last_tick(); }
Tick Playback::tick() const { return state_->tick; }
Tick Playback::target() const { return state_->seeking() ? state_->goal->tick : tick(); }

std::optional<float> Playback::seek_progress() const {
    if (!state_->seeking()) return std::nullopt;
    float sum = 0;
    for (const State::Track& side : state_->tracks) sum += side.projector.progress(target());
    return sum / static_cast<float>(state_->tracks.size());
}

bool Playback::busy() const {
    return state_->goal || state_->stale() || state_->tracking() || state_->next_survey() != nullptr;
}

std::size_t Playback::keyframe_bytes() const {
    std::size_t bytes = 0;
    for (const State::Track& side : state_->tracks) bytes += side.loaded.keyframes.bytes();
    return bytes;
}

bool Playback::has_second() const { return state_->tracks.size() > 1; }
bool Playback::has_game(Side side) const { return state_->track(side).loaded.source.game.has_value(); }
const Replay& Playback::replay(Side side) const { return state_->track(side).loaded.source.replay; }
const Timeline& Playback::timeline(Side side) const { return state_->track(side).loaded.timeline; }
const Scene& Playback::scene(Side side) const { return state_->track(side).projector.shown().scene; }
std::optional<Hash> Playback::hash(Side side) const { return state_->track(side).projector.shown().hash; }
const Snapshot* Playback::snapshot(Side side) { return state_->track(side).projector.snapshot(); }

const Image* Playback::picture(std::uint32_t player, Side side) {
    return state_->track(side).projector.picture(player);
}
Abilities Playback::abilities(Side side) const { return state_->track(side).loaded.abilities; }

const TickInput* Playback::input(Side side) const {
    const std::optional<TickInput>& input = state_->track(side).projector.shown().input;
    return input ? &*input : nullptr;
}

const Snapshot& Playback::constants() const { return state_->loaded().constants; }

std::shared_ptr<const Series> Playback::plot(FieldRef field, Side side) {
    State::Track& track = state_->track(side);
    return track.tracker.track(detail::field_probe(std::move(field)), track.loaded.first());
}

std::shared_ptr<const Series> Playback::search(std::string_view condition) {
    const std::optional<Game>& game = state_->loaded().source.game;
    return state_->tracks.front().tracker.track(
        detail::condition_probe(query::parse_condition(condition, "the condition"),
                                game ? game->info.events : std::vector<std::string>()),
        first_tick());
}

void Playback::find_change(FieldRef field, bool backwards) {
    pause();
    state_->finder.emplace(state_->loaded(), std::move(field), target(), backwards);
}

bool Playback::finding_change() const { return state_->finder.has_value(); }
std::optional<std::string> Playback::take_remark() { return std::exchange(state_->remark, std::nullopt); }

const InputTrack& Playback::input_track() const { return state_->loaded().input; }

void Playback::edit_input(const std::function<void(InputTrack&)>& edit) {
    if (!has_game()) throw Error("editing input needs the game '" + replay().header().game + "' itself");
    InputTrack& track = state_->loaded().input;
    std::exception_ptr failure;
    try {
        edit(track);
    } catch (const Error&) {
        failure = std::current_exception();
    }
    if (const std::optional<Tick> edited = track.take_change()) state_->follow_edit(*edited);
    if (failure) std::rethrow_exception(failure);
    state_->store_markers();
}

std::unique_ptr<Rerecording> Playback::rerecord(const std::filesystem::path& path) const {
    const InputTrack& track = input_track();
    if (!track.edited_from()) throw Error("the input has not been edited");
    std::vector<Marker> markers = state_->lasting_markers();
    lockstep::detail::replace_marker(markers, std::nullopt,
                                     Marker{*track.edited_from(), "edit", "edited input from here on"});
    return std::make_unique<Rerecording>(
        Rerecording::Plan{track, std::move(markers), state_->loaded().last()},
        state_->loaded().source.game->aside(), path);
}

void Playback::replace_marker(const std::optional<Marker>& removed, const std::optional<Marker>& added) {
    detail::LoadedReplay& loaded = state_->loaded();
    const bool in_file = removed && std::ranges::count(state_->unstored_markers, *removed) == 0;
    const auto stored = [&](const std::optional<Marker>& marker) {
        return marker && (in_file || loaded.is_recorded(marker->tick)) ? marker : std::nullopt;
    };
    if (stored(removed) || stored(added))
        lockstep::detail::replace_marker(replay(), stored(removed), stored(added));
    lockstep::detail::replace_marker(loaded.timeline.markers, removed, added);
    lockstep::detail::replace_marker(state_->unstored_markers, removed, stored(added) ? std::nullopt : added);
}

const std::vector<Marker>& Playback::unstored_markers() const { return state_->unstored_markers; }

const std::vector<Entity>& Playback::differing_entities() { return state_->compare_shown().entities; }
const std::vector<Difference>& Playback::differing_fields() { return state_->compare_shown().fields; }

std::optional<Tick> Playback::first_difference() const { return state_->first_difference; }

Branch Playback::take_control() {
    const detail::LoadedReplay& loaded = state_->loaded();
    if (!loaded.source.game)
        throw Error("taking control needs the game '" + replay().header().game + "' itself");
    pause();
    std::unique_ptr<Simulation> simulation =
        state_->seeking() ? nullptr : state_->tracks.front().projector.release();
    if (!simulation) {
        throw Error("cannot take control: " +
                    (loaded.dead ? loaded.timeline.failure : "wait for the seek to end"));
    }
    seek(tick());
    return {loaded.input, state_->lasting_markers(), *loaded.source.game, std::move(simulation),
            loaded.reproduced(tick())};
}

}  // namespace lockstep::viewer
