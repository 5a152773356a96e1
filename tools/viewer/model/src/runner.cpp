#include "runner.hpp"

#include <algorithm>

#include <lockstep/replay/start.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::viewer::detail {

Runner::Runner(LoadedReplay& loaded, Shortcuts shortcuts, bool on_show)
    : loaded_(loaded),
      game_(on_show || !loaded.source.game ? loaded.source.game : loaded.source.game->aside()),
      shortcuts_(shortcuts),
      inputs_(loaded.input, on_show),
      hashes_(loaded.source.replay),
      states_(loaded.source.replay),
      stored_(loaded.source.replay),
      tick_(loaded.first()) {}

/// A run is void once input that it has taken is edited, or the replay has given up the keyframe at which it
/// began.
bool Runner::usable() const {
    if (std::any_of(loaded_.edits.begin() + static_cast<std::ptrdiff_t>(edits_seen_), loaded_.edits.end(),
                    [this](Tick edit) { return edit < tick_; }))
        return false;
    if (!placed_ || !restored_) return placed_;
    return loaded_.abilities.restore &&
           (knew_divergence_ || !loaded_.diverged_at || *restored_ < *loaded_.diverged_at);
}

/// One to load a state into. Starting a match can cost as much as hundreds of steps, so the last is reused.
std::unique_ptr<Simulation> Runner::spare_simulation() {
    return run_ ? release() : game_->start(loaded_.source.replay.header().setup);
}

void Runner::resume_at(std::unique_ptr<Simulation> simulation, Tick keyframe) {
    run_.emplace(std::move(simulation), keyframe, source_);
    reader_.forget();
    restored_ = tick_ = keyframe;
    knew_divergence_ = loaded_.diverged_at.has_value();
    placed_ = true;
}

void Runner::move_towards(Tick target) {
    if (!loaded_.source.game) {
        tick_ = target;
        stored_.go_to(target);
        placed_ = true;
        return;
    }
    placed_ = usable() && tick_ < target;
    edits_seen_ = loaded_.edits.size();
    if (take_shortcut(target)) return;
    if (placed_) return step(target);
    restart();
}

bool Runner::take_shortcut(Tick target) {
    if (shortcuts_ == Shortcuts::none || !loaded_.abilities.restore) return false;
    // Continuous play only steps, since a restored state may lack its tick's events.
    const auto helps = [&](Tick tick) { return !placed_ || tick > tick_ + 1; };
    const std::optional<Keyframes::Entry> kept = loaded_.keyframes.at_or_before(target);
    const std::optional<Tick> stored =
        file_keyframe(std::min(target, loaded_.input.edited_from().value_or(target)));
    if (stored && helps(*stored) && (!kept || *stored > kept->tick)) {
        load_file_keyframe(*stored);
        return true;
    }
    if (!kept || !helps(kept->tick)) return false;
    restore(*kept);
    return true;
}

/// The file's states past a mismatch are not those that this game reaches.
std::optional<Tick> Runner::file_keyframe(Tick target) const {
    if (!use_file_keyframes_ || (loaded_.recording && !loaded_.recording->trusts_keyframes()))
        return std::nullopt;
    const Replay& replay = loaded_.source.replay;
    const std::vector<Tick>& ticks = replay.keyframe_ticks();
    const auto next = std::make_reverse_iterator(std::ranges::upper_bound(ticks, target));
    const auto found = std::find_if(next, ticks.rend(), [&](Tick tick) {
        return replay.has_hash(tick) && (!loaded_.diverged_at || tick < *loaded_.diverged_at);
    });
    if (found == ticks.rend()) return std::nullopt;
    return *found;
}

void Runner::load_file_keyframe(Tick tick) {
    const Replay& replay = loaded_.source.replay;
    use_file_keyframes_ = !attempt([&] {
        std::unique_ptr<Simulation> simulation = spare_simulation();
        const Snapshot keyframe = replay.keyframe(tick);
        simulation->load(keyframe);
        if (!lockstep::detail::has_loaded_whole(*simulation, keyframe, hashes_.at(tick).value()))
            throw Error("the keyframe has another hash");
        loaded_.skipped_ticks = true;
        resume_at(std::move(simulation), tick);
    });
}

void Runner::restore(const Keyframes::Entry& keyframe) {
    const std::optional<std::string> cause = attempt([&] {
        std::unique_ptr<Simulation> simulation = spare_simulation();
        simulation->restore(keyframe.state);
        resume_at(std::move(simulation), keyframe.tick);
    });
    if (cause) loaded_.stop_restoring("the game cannot restore its own state: " + *cause);
}

void Runner::restart() {
    release();
    tick_ = loaded_.first();
    const Replay& replay = loaded_.source.replay;
    run_.emplace(lockstep::detail::first_state(replay, *game_, replay.header().setup), tick_, source_);
    reader_.forget();
    placed_ = true;
    restored_.reset();
    keep_keyframe();
}

void Runner::step(Tick target) {
    run_->step();
    tick_ = run_->tick();
    keep_keyframe();
    // The caller checks the target, and the background pass has checked what lies behind it.
    if (tick_ != target && tick_ > loaded_.timeline.surveyed_to && recorded_hash()) check();
}

void Runner::keep_keyframe() {
    if (loaded_.abilities.restore) loaded_.keyframes.offer(tick_, run_->simulation());
}

Checked Runner::check() {
    const std::optional<Hash> recorded = recorded_hash();
    if (!run_ || !loaded_.recording) return {recorded, recorded};
    const bool reencodes = loaded_.recording->needs_states();
    if (!recorded) {
        const Hash hash = run_->simulation().hash();
        if (!loaded_.is_recorded(tick_)) loaded_.note_edited_hash(tick_, hash, restored_.has_value());
        return {hash, reencodes ? std::nullopt : std::optional(hash)};
    }
    const TickCheck found = loaded_.recording->check(run_->simulation(), *recorded);
    const Hash own = reencodes ? run_->simulation().hash() : found.hash;
    if (found.result == TickCheck::Result::not_compared) {
        loaded_.note_obstacle(tick_, found.obstacle);
        return {own, std::nullopt, false};
    }
    if (!found.same()) loaded_.note_mismatch(tick_, restored_.has_value());
    return {own, found.same() ? *recorded : found.hash, found.same()};
}

cases::TickView Runner::view() {
    if (run_) return {run_->simulation(), reader_};
    return {stored_, reader_};
}

void Runner::scene(Scene& out) {
    if (loaded_.abilities.scene) {
        run_->simulation().scene(out);
    } else if (stored_.abilities().scene && loaded_.is_recorded(tick_)) {
        stored_.go_to(tick_);
        stored_.scene(out);
    } else {
        out.reset(tick_);
    }
}

std::optional<Snapshot> Runner::snapshot() {
    if (loaded_.abilities.fields) return run_->simulation().snapshot();
    return loaded_.is_recorded(tick_) ? states_.at(tick_) : std::nullopt;
}

std::optional<TickInput> Runner::input() {
    if (tick_ >= loaded_.input.input_end()) return std::nullopt;
    return inputs_.at(tick_);
}

std::unique_ptr<Simulation> Runner::release() {
    placed_ = false;
    std::unique_ptr<Simulation> simulation = run_ ? run_->exchange(nullptr) : nullptr;
    run_.reset();
    return simulation;
}

}  // namespace lockstep::viewer::detail
