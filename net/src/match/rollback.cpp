#include "match/rollback.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/base/error.hpp>

#include "wire/input_codec.hpp"

namespace lockstep::net::detail {
namespace {

void check_guess(const TickInput& guess, const std::vector<Control>& controls, std::uint32_t slot) {
    try {
        guess.check(1, controls);
    } catch (const Error& error) {
        throw Error("the game's guess for slot " + std::to_string(slot) +
                    " is not valid input: " + error.what());
    }
}

}  // namespace

Rollback::Rollback(const Parts& parts)
    : parts_(parts),
      decided_(parts.simulation->tick()),
      shown_(decided_),
      at_(decided_),
      held_(parts.client->header().setup.players, parts.client->header().controls) {
    if (const TickInput* last = decided_ == 0 ? nullptr : parts.client->decided_input(decided_ - 1))
        held_ = *last;
}

std::optional<Rollback::Guess> Rollback::confirm(const TickInput& input) {
    if (guesses_.empty() || guesses_.front().input != input) return std::nullopt;
    Guess right = std::move(guesses_.front());
    guesses_.pop_front();
    held_ = input;
    parts_.presenter->settle(++decided_);
    return right;
}

void Rollback::step(const TickInput& input) {
    const bool right = !guesses_.empty() && guesses_.front().input == input;
    if (!right) discard_guesses_from(decided_);
    go_to(decided_);
    play(input, right);
    if (right) guesses_.pop_front();
    held_ = input;
    parts_.presenter->settle(++decided_);
}

void Rollback::run_ahead() {
    const Client& client = *parts_.client;
    const Tick limit = std::min(client.first_unknown_tick() + parts_.options->max_prediction,
                                decided_ + limits::predicted_ticks);
    const Tick target = std::max(shown_, std::min(client.present_tick(), limit));
    if (target > guessed()) {
        std::deque<TickInput> inputs = guess_inputs(target);
        const auto wrong = std::ranges::mismatch(guesses_, inputs, {}, &Guess::input).in1;
        discard_guesses_from(decided_ + static_cast<Tick>(wrong - guesses_.begin()));
        go_to(guessed());
        while (guessed() < target) {
            Guess guess{std::move(inputs[guesses_.size()])};
            play(guess.input, false);
            if (!spare_.empty()) {
                guess.state.state = std::move(spare_.back());
                spare_.pop_back();
            }
            guess.state.tick = guessed() + 1;
            guess.state.schema = parts_.simulation->schema();
            parts_.simulation->save(guess.state.state);
            guess.hash = parts_.simulation->hash();
            guesses_.push_back(std::move(guess));
        }
    }
    go_to(target);
    parts_.statistics->held_back_ticks = client.present_tick() - std::min(client.present_tick(), target);
    parts_.statistics->predicted_ticks = target - std::min(target, client.first_unknown_tick());
}

void Rollback::retreat() {
    go_to(decided_);
    guesses_.clear();
    shown_ = decided_;
    parts_.statistics->predicted_ticks = 0;
}

std::deque<TickInput> Rollback::guess_inputs(Tick target) const {
    const Client& client = *parts_.client;
    const std::vector<Control>& controls = client.header().controls;
    const std::vector<std::uint32_t> own_slots = client.slots();
    std::deque<TickInput> inputs(target - decided_, TickInput(held_.players(), controls));
    for (std::uint32_t slot = 0; slot < held_.players(); ++slot) {
        const auto own = std::ranges::find(own_slots, slot);
        TickInput known(1, controls);
        copy_player(held_, slot, known, 0);
        Tick age = 0;
        for (Tick tick = decided_; tick < target; ++tick) {
            known.clear_commands();
            ++age;
            const auto learn = [&](const TickInput& from, std::uint32_t player) {
                copy_player(from, player, known, 0);
                age = 0;
            };
            if (const TickInput* decided = client.decided_input(tick)) {
                learn(*decided, slot);
            } else if (const TickInput* given = own != own_slots.end() ? client.own_input(tick) : nullptr) {
                learn(*given, static_cast<std::uint32_t>(own - own_slots.begin()));
            } else if (const TickInput* early = client.early_input(slot, tick)) {
                learn(*early, 0);
            }
            if (age == 0 || own != own_slots.end() || !known.present(0) || !parts_.options->guess) {
                copy_player(known, 0, inputs[tick - decided_], slot);
                continue;
            }
            TickInput guess = known;
            parts_.options->guess({tick, slot, age}, guess);
            check_guess(guess, controls, slot);
            copy_player(guess, 0, inputs[tick - decided_], slot);
        }
    }
    return inputs;
}

void Rollback::discard_guesses_from(Tick tick) {
    if (tick == guessed()) return;
    for (; guessed() > tick; guesses_.pop_back()) spare_.push_back(std::move(guesses_.back().state.state));
    if (at_ > tick) at_.reset();
    parts_.presenter->rewind(tick);
    ++parts_.statistics->rollbacks;
}

void Rollback::go_to(Tick tick) {
    if (at_ == tick) return;
    at_.reset();
    parts_.simulation->restore(tick == decided_ ? parts_.history->newest()
                                                : ByteView(guesses_[tick - decided_ - 1].state.state));
    at_ = tick;
}

void Rollback::play(const TickInput& input, bool again) {
    const Tick next = *std::exchange(at_, {}) + 1;
    parts_.simulation->step(input);
    at_ = next;
    MatchStatistics& statistics = *parts_.statistics;
    ++statistics.steps;
    if (again) return;
    if (next > shown_) {
        shown_ = next;
        return parts_.presenter->show(*parts_.simulation);
    }
    ++statistics.replayed_ticks;
    ++statistics.rollback_depth;
    parts_.presenter->pass(*parts_.simulation);
}

}  // namespace lockstep::net::detail
