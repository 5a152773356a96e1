#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/start.hpp>

namespace lockstep {

StepError::StepError(Tick tick, const std::string& cause, std::string_view where)
    : StepError("the game", tick, cause, where) {}

StepError::StepError(const char* subject, Tick tick, const std::string& cause, std::string_view where)
    : Error(ErrorCode::game_failed,
            where.empty() ? fmt::format("{} failed on the input of tick {}: {}", subject, tick, cause)
                          : fmt::format("{} failed at tick {}, {}: {}", subject, tick, where, cause)),
      tick_(tick),
      where_(where),
      cause_(cause) {}

ChildFailure::ChildFailure(Tick tick, const std::string& cause, bool hung, std::string signal,
                           std::string_view where)
    : StepError("the game's process", tick, cause, where), hung_(hung), signal_(std::move(signal)) {}

Player::Player(Replay replay, Game game)
    : replay_(std::move(replay)), game_(std::move(game)), hashes_(replay_) {
    detail::CheckedStart start = detail::start_checked(replay_, game_);
    run_ = std::make_unique<detail::Run>(std::move(start.run));
    recording_ = std::move(start.recording);
    recorded_hash_ = hashes_.at(tick());
}

Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

const Simulation& Player::simulation() const { return run_->simulation(); }

Tick Player::tick() const { return run_->tick(); }

TickCheck Player::check() const {
    return recorded_hash_ ? recording_->check(simulation(), *recorded_hash_) : TickCheck();
}

bool Player::step() {
    run_->step();
    recorded_hash_ = hashes_.at(tick());
    return matches();
}

void Player::step_with(const std::function<void(Simulation&, const TickInput&)>& step) {
    run_->step_with(step);
    recorded_hash_ = hashes_.at(tick());
}

bool Player::trace(const TraceOptions& options, const TraceReport& report) {
    step_with(
        [&](Simulation& simulation, const TickInput& input) { simulation.trace(input, options, report); });
    return matches();
}

void Player::run_ahead(Tick tick, Hashing hashing, bool invariants) {
    if (hashing != Hashing::none && recording_->asks_for_states()) return;
    const auto hashed = [hashing, replay = replay_](Tick reached) {
        return hashing == Hashing::every_tick || (hashing == Hashing::recorded && replay.has_hash(reached));
    };
    run_->run_ahead(std::min(tick, replay_.input_end()), hashed, invariants);
}

void Player::check_tick(Tick tick) const {
    if (tick < replay_.first_tick() || tick > replay_.input_end()) {
        throw Error(fmt::format("{} has no tick {}; it runs from tick {} to {}",
                                platform::path_text(replay_.path()), tick, replay_.first_tick(),
                                replay_.last_tick()));
    }
}

bool Player::run_to(Tick tick, const Progress& progress) {
    check_tick(tick);
    if (!run_->can_reach(tick)) restart();
    // The stored hash keeps up with the run, since `progress` may end this at any tick.
    run_->run_to(tick, [&](std::uint64_t done, std::uint64_t total) {
        recorded_hash_ = hashes_.at(run_->tick());
        if (progress) progress(done, total);
    });
    return matches();
}

bool Player::seek(Tick tick, const Progress& progress) {
    check_tick(tick);
    jump_to_keyframe(run_->can_reach(tick) ? run_->tick() : replay_.first_tick(), tick);
    if (run_to(tick, progress)) return true;
    const std::optional<Tick> keyframe = resumed_from_;
    if (!keyframe) return false;
    // The keyframe may lack something that play depends on.
    restart();
    if (!run_to(tick, progress)) return false;
    rejected_keyframe_ = keyframe;
    keyframe_refusal_.clear();
    return true;
}

void Player::restart() {
    *run_ = detail::start_replay(replay_, game_);
    resumed_from_.reset();
    recorded_hash_ = hashes_.at(tick());
}

/// Goes to the latest sound keyframe that is after `after` and not after `target`, if there is one.
void Player::jump_to_keyframe(Tick after, Tick target) {
    // A keyframe lacks the fields that are new since, and only play gives them their values.
    if (!simulation().abilities().restore || !recording_->trusts_keyframes()) return;
    const std::vector<Tick>& ticks = replay_.keyframe_ticks();
    auto next = std::make_reverse_iterator(std::upper_bound(ticks.begin(), ticks.end(), target));
    for (; next != ticks.rend() && *next > after; ++next) {
        const std::optional<Hash> recorded = hashes_.at(*next);
        if (recorded && try_keyframe(*next, *recorded)) return;
    }
}

bool Player::try_keyframe(Tick tick, Hash recorded) {
    const Snapshot keyframe = replay_.keyframe(tick);
    std::unique_ptr<Simulation> loaded;
    std::string refusal;
    try {
        loaded = detail::load_keyframe(game_, replay_.header().setup, keyframe, recorded);
    } catch (const Error& error) {
        refusal = error.what();
    }
    if (!loaded || !detail::has_loaded_whole(*loaded, keyframe, recorded)) {
        rejected_keyframe_ = tick;
        keyframe_refusal_ = refusal;
        return false;
    }
    *run_ = detail::Run(std::move(loaded), tick, detail::replay_inputs(replay_, game_.info));
    recorded_hash_ = recorded;
    resumed_from_ = tick;
    return true;
}

}  // namespace lockstep
