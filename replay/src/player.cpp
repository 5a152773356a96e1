#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/player.hpp>

#include "game_call.hpp"
#include "keyframe.hpp"
#include "playable.hpp"

namespace lockstep {

StepError::StepError(Tick tick, const std::string& cause)
    : Error(fmt::format("the game failed on the input of tick {}: {}", tick, cause)), tick_(tick) {}

ChildFailure::ChildFailure(Tick tick, const std::string& cause, bool hung)
    : StepError(fmt::format("the game's process failed on the input of tick {}: {}", tick, cause), tick),
      cause_(cause),
      hung_(hung) {}

Player::Player(Replay replay, Game game)
    : replay_(std::move(replay)), game_(std::move(game)), inputs_(replay_), hashes_(replay_) {
    detail::check_playable(replay_, game_.info);
    try {
        restart();
        recording_ = std::make_unique<RecordingCheck>(replay_, game_.info, *simulation_);
    } catch (const ChildFailure&) {
        throw;
    } catch (const Error& error) {
        detail::refuse_to_play(replay_, error.what());
    }
}

TickCheck Player::check() const {
    return recorded_hash_ ? recording_->check(*simulation_, *recorded_hash_) : TickCheck();
}

template <class Step>
void Player::advance_by(Step step) {
    broken_ = true;
    try {
        step();
    } catch (...) {
        detail::rethrow_as_step_error(*simulation_, tick_);
    }
    arrive(tick_ + 1);
}

void Player::step_with(const std::function<void(Simulation&, const TickInput&)>& step) {
    const TickInput& input = inputs_.at(tick_);
    advance_by([&] { step(*simulation_, input); });
}

bool Player::trace(const TraceOptions& options, const TraceReport& report) {
    step_with(
        [&](Simulation& simulation, const TickInput& input) { simulation.trace(input, options, report); });
    return matches();
}

bool Player::step() {
    advance();
    return matches();
}

void Player::check_tick(Tick tick) const {
    if (tick < replay_.first_tick() || tick > replay_.input_end()) {
        throw Error(fmt::format("{} has no tick {}; it runs from tick {} to {}",
                                platform::path_text(replay_.path()), tick, replay_.first_tick(),
                                replay_.last_tick()));
    }
}

bool Player::can_go_on_to(Tick tick) const {
    return !broken_ && tick_ + (remote_ != nullptr ? remote_->queued_steps() : 0) <= tick;
}

bool Player::seek(Tick tick, const Progress& progress) {
    check_tick(tick);
    if (jump_to_keyframe(can_go_on_to(tick) ? tick_ : replay_.first_tick(), tick)) {
        const Tick keyframe = tick_;
        if (run_to(tick, progress)) return true;
        // The keyframe may lack something that play depends on.
        restart();
        if (!run_to(tick, progress)) return false;
        rejected_keyframe_ = keyframe;
        keyframe_refusal_.clear();
        return true;
    }
    return run_to(tick, progress);
}

bool Player::run_to(Tick tick, const Progress& progress) {
    check_tick(tick);
    if (!can_go_on_to(tick)) restart();
    run_ahead(tick, Hashing::none);
    for (const Tick start = tick_; tick_ < tick;) {
        advance();
        if (progress) progress(tick_ - start, tick - start);
    }
    return matches();
}

void Player::restart() {
    adopt(detail::first_state(replay_, game_, replay_.header().setup), replay_.first_tick());
}

void Player::adopt(std::unique_ptr<Simulation> simulation, Tick tick) {
    simulation_ = std::move(simulation);
    remote_ = dynamic_cast<detail::PipelinedSimulation*>(simulation_.get());
    ahead_to_ = 0;
    arrive(tick);
}

/// Goes to the latest sound keyframe that is after `after` and not after `target`, if there is one.
bool Player::jump_to_keyframe(Tick after, Tick target) {
    // A keyframe lacks the fields that are new since, and only play gives them their values.
    if (!simulation_->abilities().restore || recording_->needs_states()) return false;
    const std::vector<Tick>& ticks = replay_.keyframe_ticks();
    auto next = std::make_reverse_iterator(std::upper_bound(ticks.begin(), ticks.end(), target));
    for (; next != ticks.rend() && *next > after; ++next) {
        const std::optional<Hash> recorded = hashes_.at(*next);
        if (recorded && try_keyframe(*next, *recorded)) return true;
    }
    return false;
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
    if (!loaded || loaded->hash() != recorded) {
        rejected_keyframe_ = tick;
        keyframe_refusal_ = refusal;
        return false;
    }
    adopt(std::move(loaded), tick);
    return true;
}

void Player::run_ahead(Tick tick, Hashing hashing) {
    if (hashing != Hashing::none && recording_->needs_states()) return;
    ahead_to_ = std::min(tick, replay_.input_end());
    hashing_ = hashing;
    send_ahead();
}

/// Tops up the queue of a game in another process, a batch at a time.
void Player::send_ahead() {
    constexpr std::uint32_t most_steps = 2048;
    constexpr std::size_t most_bytes = 1U << 20;
    if (remote_ == nullptr || remote_->queued_steps() > most_steps / 2) return;
    const Tick first = tick_ + remote_->queued_steps();
    Tick next = first;
    try {
        for (; next < ahead_to_ && next - tick_ < most_steps && remote_->unsent_bytes() < most_bytes;
             ++next) {
            const bool hashed = hashing_ == Hashing::every_tick ||
                                (hashing_ == Hashing::recorded && replay_.has_hash(next + 1));
            remote_->queue_step(inputs_.at(next), hashed);
            // The game can start on these while the rest are read.
            if (next - tick_ == 16) remote_->flush();
        }
    } catch (const Error&) {
        // It is thrown again when play reaches that tick, and an earlier finding comes first.
        ahead_to_ = next;
    }
    if (next != first) remote_->flush();
}

void Player::advance() {
    send_ahead();
    if (remote_ != nullptr && remote_->queued_steps() > 0) return advance_by([&] { remote_->take_step(); });
    const TickInput& input = inputs_.at(tick_);
    advance_by([&] { simulation_->step(input); });
}

void Player::arrive(Tick tick) {
    tick_ = tick;
    broken_ = false;
    recorded_hash_ = hashes_.at(tick);
}

}  // namespace lockstep
