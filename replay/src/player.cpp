#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/player.hpp>

#include "io/file.hpp"
#include "keyframe.hpp"

namespace lockstep {
namespace {

std::string controls_text(const std::vector<Control>& controls) {
    std::string text;
    for (const Control& control : controls) {
        text += fmt::format("{}{} {}..{}", text.empty() ? "" : ", ", control.name, control.min, control.max);
    }
    return text;
}

void check_same_game(const ReplayHeader& header, const GameInfo& game) {
    if (header.game != game.name) {
        throw Error(fmt::format("it is a replay of '{}', not of '{}'", header.game, game.name));
    }
    const auto takes_same_values = [](const Control& a, const Control& b) {
        return a.name == b.name && a.min == b.min && a.max == b.max;
    };
    if (!std::equal(header.controls.begin(), header.controls.end(), game.controls.begin(),
                    game.controls.end(), takes_same_values)) {
        throw Error(
            fmt::format("it has the controls ({}), and the game now has ({}); use the build that "
                        "recorded it ({})",
                        controls_text(header.controls), controls_text(game.controls), header.build));
    }
}

}  // namespace

StepError::StepError(Tick tick, const std::string& cause)
    : Error(fmt::format("the game failed on the input of tick {}: {}", tick, cause)), tick_(tick) {}

Player::Player(Replay replay, Game game)
    : replay_(std::move(replay)), game_(std::move(game)), inputs_(replay_), hashes_(replay_) {
    try {
        check_same_game(replay_.header(), game_.info);
        restart();
    } catch (const Error& error) {
        throw Error(fmt::format("cannot play {}: {}", detail::path_text(replay_.path()), error.what()));
    }
}

bool Player::matches() const { return !recorded_hash_ || *recorded_hash_ == simulation_->hash(); }

bool Player::step() {
    advance();
    return matches();
}

bool Player::seek(Tick tick, const Progress& progress) {
    if (tick < replay_.first_tick() || tick > replay_.last_tick() + replay_.pending_inputs()) {
        throw Error(fmt::format("{} has no tick {}; it runs from tick {} to {}",
                                detail::path_text(replay_.path()), tick, replay_.first_tick(),
                                replay_.last_tick()));
    }
    const bool can_go_on = !broken_ && tick_ <= tick;
    if (jump_to_keyframe(can_go_on ? tick_ : replay_.first_tick(), tick)) {
        const Tick keyframe = tick_;
        if (run_to(tick, progress)) return true;
        // The keyframe may lack something that play depends on.
        restart();
        if (!run_to(tick, progress)) return false;
        rejected_keyframe_ = keyframe;
        return true;
    }
    if (!can_go_on) restart();
    return run_to(tick, progress);
}

bool Player::run_to(Tick tick, const Progress& progress) {
    for (const Tick start = tick_; tick_ < tick;) {
        advance();
        if (progress) progress(tick_ - start, tick - start);
    }
    return matches();
}

void Player::restart() {
    const ReplayHeader& header = replay_.header();
    if (header.from_snapshot) {
        simulation_ = detail::load_keyframe(game_, header.setup, replay_.keyframe(header.first_tick),
                                            *hashes_.at(header.first_tick));
    } else if (header.first_tick == 0) {
        simulation_ = game_.start(header.setup);
    } else {
        throw Error(fmt::format("it starts at tick {} and has no snapshot of that tick", header.first_tick));
    }
    arrive(header.first_tick);
}

/// Goes to the latest sound keyframe that is after `after` and not after `target`, if there is one.
bool Player::jump_to_keyframe(Tick after, Tick target) {
    if (!simulation_->abilities().restore) return false;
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
    try {
        loaded = detail::load_keyframe(game_, replay_.header().setup, keyframe, recorded);
    } catch (const Error&) {
        loaded = nullptr;
    }
    if (!loaded || loaded->hash() != recorded) {
        rejected_keyframe_ = tick;
        return false;
    }
    simulation_ = std::move(loaded);
    arrive(tick);
    return true;
}

void Player::advance() {
    const TickInput& input = inputs_.at(tick_);
    broken_ = true;
    try {
        simulation_->step(input);
    } catch (const std::exception& error) {
        throw StepError(tick_, error.what());
    } catch (...) {
        throw StepError(tick_, "an exception of an unknown type");
    }
    arrive(tick_ + 1);
}

void Player::arrive(Tick tick) {
    tick_ = tick;
    broken_ = false;
    recorded_hash_ = hashes_.at(tick);
}

}  // namespace lockstep
