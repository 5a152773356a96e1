#include "match/recording.hpp"

#include <utility>

namespace lockstep::net::detail {
namespace {

/// A past tick, in the form from which a `Recorder` starts.
class PastTick final : public Simulation {
public:
    PastTick(const Confirmed& confirmed, const Snapshot* snapshot, const Scene* scene)
        : tick_(confirmed.tick), hash_(confirmed.hash), snapshot_(snapshot), scene_(scene) {}

    Tick tick() const override { return tick_; }
    Hash hash() const override { return hash_; }
    void step(const TickInput& /*input*/) override { LOCKSTEP_ASSERT(false, "a past tick cannot be played"); }
    Abilities abilities() const override {
        return {.fields = snapshot_ != nullptr, .scene = scene_ != nullptr};
    }
    Schema schema() const override { return snapshot_->schema; }
    void save(Bytes& out) const override { out = snapshot_->state; }
    void scene(Scene& out) const override { out = *scene_; }

private:
    Tick tick_;
    Hash hash_;
    const Snapshot* snapshot_;
    const Scene* scene_;
};

}  // namespace

Recording::Recording(std::filesystem::path path, RecorderOptions options)
    : path_(std::move(path)), options_(std::move(options)) {}

void Recording::prepare(ReplayHeader header, std::optional<Snapshot> start, const Simulation* own) {
    if (path_.empty()) return;
    header.first_tick = 0;
    header.from_snapshot = false;
    header.build = own != nullptr ? build_identity() : header.build;
    if (own != nullptr && own->abilities().fields) header.schema = own->schema();
    header_ = std::move(header);
    start_ = std::move(start);
}

void Recording::note(const Simulation& simulation) {
    if (path_.empty() || !options_.scenes || !simulation.abilities().scene) return;
    simulation.scene(scenes_[simulation.tick()]);
}

void Recording::add(const Confirmed& confirmed, const History& history) {
    try {
        if (recorder_ && confirmed.input) {
            extend(confirmed, *confirmed.input, history);
        } else if (header_) {
            open(confirmed, history);
        }
    } catch (...) {
        // The recorder has kept its journal, and says where.
        recorder_.reset();
        path_.clear();
        throw;
    }
    scenes_.erase(scenes_.begin(), scenes_.upper_bound(confirmed.tick));
}

void Recording::open(const Confirmed& confirmed, const History& history) {
    std::optional<Snapshot> state;
    state.swap(start_);
    if (!state && confirmed.matched) state = history.at(confirmed.tick);
    const auto scene = confirmed.matched ? scenes_.find(confirmed.tick) : scenes_.end();
    const PastTick first(confirmed, state ? &*state : nullptr,
                         scene == scenes_.end() ? nullptr : &scene->second);
    if (auto header = std::exchange(header_, {}))
        recorder_.emplace(path_, std::move(*header), first, options_);
}

void Recording::extend(const Confirmed& confirmed, const TickInput& input, const History& history) {
    if (!recorder_) return;
    recorder_->add_input(input);
    recorder_->add_hash(confirmed.hash);
    if (!confirmed.matched) return;
    const std::uint32_t interval = options_.keyframe_interval_ticks;
    const bool keyframe = interval != 0 && confirmed.tick % interval == 0;
    if (const auto state = keyframe || options_.states ? history.at(confirmed.tick) : std::nullopt) {
        if (keyframe) recorder_->add_keyframe(*state);
        if (options_.states) recorder_->add_state(*state);
    }
    if (const auto scene = scenes_.find(confirmed.tick); scene != scenes_.end())
        recorder_->add_scene(scene->second);
}

void Recording::end_on(const TickInput& input) {
    if (recorder_) recorder_->add_input(input);
    close();
}

bool Recording::close() {
    path_.clear();
    header_.reset();
    if (auto recorder = std::exchange(recorder_, {})) {
        recorder->close();
        closed_ = true;
    }
    return closed_;
}

void Recording::discard() {
    if (auto recorder = std::exchange(recorder_, {})) recorder->discard();
    close();
}

}  // namespace lockstep::net::detail
