#include "match/recording.hpp"

#include <cerrno>
#include <utility>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/base/error.hpp>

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

/// Whether the replay at `path` is of a crash, or may be of the match that this client is `returning` to.
bool is_earlier_part(const std::filesystem::path& path, const ReplayHeader& header, bool returning) {
    if (!is_replay_file(path)) return false;
    try {
        const Replay earlier(path, {.trust_index = true});
        return !earlier.complete() || earlier.pending_inputs() > 0 ||
               (returning && earlier.header().game == header.game && earlier.header().setup == header.setup);
    } catch (const Error&) {
        return true;
    }
}

}  // namespace

Recording::Recording(const MatchOptions& match)
    : path_(match.record_to),
      lock_(path_.empty() ? OutputLock() : OutputLock(path_)),
      options_(match.recording),
      has_ticket_(match.ticket.has_value()),
      on_part_kept_(match.on_part_kept),
      on_write_error_(match.on_write_error) {
    // Found later, it would cost the whole match its recording.
    std::error_code absent;
    if (!path_.empty() && !std::filesystem::is_other(path_, absent) &&
        !platform::is_writable_folder(path_.parent_path() / "."))
        platform::fail_on_file("write", path_, {errno, std::generic_category()});
}

void Recording::keep_earlier_part(const ReplayHeader& header, Tick first) const {
    if (!is_earlier_part(path_, header, has_ticket_ || first != 0)) return;
    const std::filesystem::path kept =
        vacant_path(std::filesystem::path(path_).replace_extension(".part"), path_.extension().string());
    std::error_code error;
    std::filesystem::copy_file(path_, kept, error);
    if (error) throw Error({kept.string()}, "cannot keep the earlier replay here: " + error.message());
    if (on_part_kept_) on_part_kept_(kept);
}

void Recording::prepare(ReplayHeader header, std::optional<Snapshot> start, const Simulation* own,
                        const GameInfo* game) {
    if (path_.empty()) return;
    header.first_tick = 0;
    header.from_snapshot = false;
    if (own != nullptr) header.set_build(*game);
    if (own != nullptr && own->abilities().fields) header.schema = own->schema();
    header_ = std::move(header);
    start_ = std::move(start);
}

void Recording::note(const Simulation& simulation) {
    if (!wants_scenes() || !simulation.abilities().scene) return;
    simulation.scene(scenes_[simulation.tick()]);
}

void Recording::add(const Confirmed& confirmed, const History& history) {
    try {
        if (recorder_ && confirmed.input) {
            extend(confirmed, *confirmed.input, history);
        } else if (header_) {
            open(confirmed, history);
        }
    } catch (const Error& error) {
        fail(error);
    }
    scenes_.erase(scenes_.begin(), scenes_.upper_bound(confirmed.tick));
}

void Recording::fail(const Error& error) {
    // The recorder has kept its journal, and says where.
    recorder_.reset();
    header_.reset();
    path_.clear();
    scenes_.clear();
    failure_ = error;
    if (on_write_error_) on_write_error_(error);
}

void Recording::open(const Confirmed& confirmed, const History& history) {
    std::optional<Snapshot> state;
    state.swap(start_);
    if (!state && confirmed.matched) state = history.at(confirmed.tick);
    const auto scene = confirmed.matched ? scenes_.find(confirmed.tick) : scenes_.end();
    const PastTick first(confirmed, state ? &*state : nullptr,
                         scene == scenes_.end() ? nullptr : &scene->second);
    auto header = std::exchange(header_, {}).value();
    keep_earlier_part(header, confirmed.tick);
    lock_ = {};
    recorder_.emplace(path_, std::move(header), first, options_);
}

void Recording::extend(const Confirmed& confirmed, const TickInput& input, const History& history) {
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
    if (!recorder_) return;
    recorder_->add_input(input);
    close();
}

bool Recording::close() {
    path_.clear();
    header_.reset();
    lock_ = {};
    if (auto recorder = std::exchange(recorder_, {})) {
        try {
            recorder->close();
            closed_ = true;
        } catch (const Error& error) {
            failure_ = error;
        }
    }
    if (failure_) throw Error(*failure_);
    return closed_;
}

void Recording::discard() {
    if (auto recorder = std::exchange(recorder_, {})) recorder->discard();
    if (!failure_) close();
}

}  // namespace lockstep::net::detail
