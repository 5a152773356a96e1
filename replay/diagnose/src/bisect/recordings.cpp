#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/state/schema_changes.hpp>

#include "bisect/causes.hpp"
#include "bisect/evidence.hpp"

namespace lockstep {
namespace {

class RecordingPair {
public:
    RecordingPair(const Replay& a, const Replay& b, const std::vector<Game>& games,
                  const BisectOptions& options)
        : a_(a), b_(b), games_(games), options_(options) {
        result_.first_tick = std::max(a.first_tick(), b.first_tick());
        result_.last_tick = std::min(a.last_tick(), b.last_tick());
    }

    Bisection run() {
        if (result_.first_tick > result_.last_tick) refuse("they have no tick in common");
        compare_hashes();
        if (auto setup = detail::setup_differences(a_.header(), b_.header()); !setup.empty()) {
            blame(Cause::setup, result_.first_tick, std::move(setup));
            return result_;
        }
        compare_inputs();
        if (result_.cause == Cause::simulation || sparse()) look_closer();
        if (!result_.cause) blame_failure();
        detail::note_revisions(result_, a_.header().revisions, b_.header().revisions);
        if (!result_.cause && unchecked_ <= result_.first_tick + 1) refuse("they share no hash after a step");
        if (a_.first_tick() != b_.first_tick() || a_.last_tick() != b_.last_tick()) {
            result_.notes.push_back(ranges_text() + ". Only the ticks of both were compared.");
        }
        note_gaps();
        return result_;
    }

private:
    bool sparse() const { return a_.header().hash_interval > 1 || b_.header().hash_interval > 1; }

    std::string ranges_text() const {
        return fmt::format("A runs from tick {} to {}, and B from {} to {}", a_.first_tick(), a_.last_tick(),
                           b_.first_tick(), b_.last_tick());
    }

    [[noreturn]] void refuse(std::string_view reason) const {
        throw Error(fmt::format("cannot compare {} with {}: {}; {}", platform::path_text(a_.path()),
                                platform::path_text(b_.path()), reason, ranges_text()));
    }

    void tell_progress(Tick tick) const {
        if (options_.progress)
            options_.progress(tick - result_.first_tick, result_.last_tick - result_.first_tick);
    }

    void blame(Cause cause, Tick tick, std::vector<Difference> differences) {
        result_.cause = cause;
        result_.tick = result_.earliest_tick = tick;
        FieldDifferences& fields = result_.step.fields.emplace();
        fields.more = differences.size() > options_.step.diff.limit;
        if (fields.more) differences.resize(options_.step.diff.limit);
        fields.differences = std::move(differences);
    }

    void compare_hashes() {
        HashCursor a(a_);
        HashCursor b(b_);
        unchecked_ = result_.first_tick;
        for (Tick tick = result_.first_tick; tick <= result_.last_tick; ++tick) {
            if (!a_.has_hash(tick) || !b_.has_hash(tick)) continue;
            tell_progress(tick);
            if (a.at(tick) != b.at(tick)) {
                result_.hashes_part = tick;
                return detail::note_desync(result_, tick, unchecked_);
            }
            unchecked_ = tick + 1;
            result_.compared += tick > result_.first_tick ? 1 : 0;
        }
    }

    /// Recordings that agree as far as both go are not the same if one of them ends in a crash.
    void blame_failure() {
        const auto failure = [](const Replay& side, const Replay& other) -> std::optional<SystemFailure> {
            if (side.complete() || side.pending_inputs() > 0 || other.last_tick() <= side.last_tick())
                return detail::recorded_failure(side);
            return SystemFailure{
                {},
                fmt::format("its recording stops at tick {} and was never closed, as after a crash",
                            side.last_tick())};
        };
        result_.step.failure_a = failure(a_, b_);
        result_.step.failure_b = failure(b_, a_);
        if (!result_.step.failure_a && !result_.step.failure_b) return;
        const auto unreached = [](const Replay& side, bool failed) {
            return failed ? std::max(side.input_end(), side.last_tick() + 1)
                          : std::numeric_limits<Tick>::max();
        };
        const Tick tick = std::min(unreached(a_, result_.step.failure_a.has_value()),
                                   unreached(b_, result_.step.failure_b.has_value()));
        detail::note_desync(result_, tick, tick);
    }

    /// Input explains only the states after it.
    void compare_inputs() {
        InputCursor a(a_);
        InputCursor b(b_);
        const Tick end = result_.hashes_part.value_or(std::min(a_.input_end(), b_.input_end()));
        for (Tick tick = result_.first_tick; tick < end; ++tick) {
            tell_progress(tick);
            auto differences = detail::input_differences(a.at(tick), b.at(tick), a_.header().controls);
            if (!differences.empty()) return blame(Cause::input, tick, std::move(differences));
        }
    }

    bool reproduces(const Replay& replay, const Game& game, Tick tick) {
        try {
            detail::BisectRun run({replay, game});
            while (!replay.has_hash(tick) && tick < replay.last_tick()) ++tick;
            run.head_for(tick);
            while (run.hash() && !run.leaves_recording_at() && run.tick() < tick) {
                run.step();
                if (options_.progress) options_.progress(run.tick(), tick);
            }
            return run.hash() && !run.leaves_recording_at();
        } catch (const Error& error) {
            result_.notes.push_back(fmt::format("A build was of no use: {}.", error.what()));
            return false;
        }
    }

    const Game* find_build(const Replay& replay, bool last_first, Tick tick, BisectSide& side) {
        for (std::size_t i = 0; i < games_.size() && !side.game; ++i) {
            const std::size_t index = last_first ? games_.size() - 1 - i : i;
            if (reproduces(replay, games_[index], tick)) side.game = index;
        }
        return side.game ? &games_[*side.game] : nullptr;
    }

    /// Searches between the hashes, up to the difference that is known so far, and explains a desync.
    void look_closer() {
        const Tick last = result_.cause ? result_.tick : result_.last_tick;
        // One build cannot differ from itself between hashes that it reproduces.
        const bool worth_running =
            result_.cause == Cause::simulation || games_.size() > 1 || a_.has_states() != b_.has_states();
        const Game* game_a = worth_running ? find_build(a_, false, last, result_.a) : nullptr;
        const Game* game_b = worth_running ? find_build(b_, true, last, result_.b) : nullptr;
        if (game_a != nullptr && game_b != nullptr && game_a != game_b) {
            Bisection raced = result_;
            raced.cause.reset();
            raced.step = {};
            detail::race_builds({a_, *game_a}, {b_, *game_b}, last, options_, raced);
            if (raced.cause) {
                result_ = std::move(raced);
                return;
            }
        }
        auto a = detail::Evidence::recorded(a_, game_a);
        auto b = detail::Evidence::recorded(b_, game_b);
        if (sparse() && a.has_every_state() && b.has_every_state()) {
            const bool stored = a_.has_states() || b_.has_states();
            search_states(a, b, stored ? result_.first_tick : unchecked_, last, options_, result_);
            if (stored) result_.compared = last - result_.first_tick;
        }
        if (result_.cause != Cause::simulation) return;
        result_.step = {};
        note_builds();
        explain_from_states(a, b, options_, result_);
    }

    /// What a reader could otherwise miss or take for an all-clear.
    void note_gaps() {
        std::vector<std::string>& notes = result_.notes;
        if (!result_.cause && sparse() && !(a_.has_states() && b_.has_states())) {
            notes.emplace_back(
                "The hashes are sparse, so a difference that healed between two of them may have been "
                "missed. Record with --states, or run 'bisect FILE --against' the other build.");
        }
        for (const auto& [side, replay] : {std::pair("A", &a_), std::pair("B", &b_)}) {
            if (replay->pending_inputs() == 0 || result_.step.failure_a || result_.step.failure_b) continue;
            notes.push_back(fmt::format(
                "{} stops on an input with no hash after it, as a crash does; 'verify' runs that input.",
                side));
        }
        for (const std::string& change : changed_fields())
            notes.push_back(
                fmt::format("The field lists differ, which alone changes hashes: in B, {}.", change));
    }

    std::vector<std::string> changed_fields() const {
        const std::optional<Schema>& a = a_.header().schema;
        const std::optional<Schema>& b = b_.header().schema;
        if (!a || !b || result_.cause != Cause::simulation) return {};
        return schema_changes(*a, *b);
    }

    void note_builds() {
        std::vector<std::string>& notes = result_.notes;
        const char* subject =
            games_.size() > 1 ? "The builds at hand reproduce" : "The build at hand reproduces";
        const bool a = result_.a.game.has_value();
        const bool b = result_.b.game.has_value();
        if (a != b) notes.push_back(fmt::format("{} {}, but not {}.", subject, a ? "A" : "B", a ? "B" : "A"));
        if (!a && !b && !games_.empty()) notes.push_back(fmt::format("{} neither recording.", subject));
        if (a_.header().build == b_.header().build && a_.header().version == b_.header().version &&
            changed_fields().empty()) {
            notes.emplace_back(
                "Both were made by one build, as far as its identity tells. So it disagrees "
                "with itself, and 'audit' looks for the cause.");
        }
        if (result_.tick == result_.first_tick && result_.tick > 0)
            notes.emplace_back("This is the first tick that both have, so it may have begun earlier.");
    }

    const Replay& a_;
    const Replay& b_;
    const std::vector<Game>& games_;
    const BisectOptions& options_;
    Bisection result_;
    /// The tick after the last of the hashes that agree.
    Tick unchecked_ = 0;
};

}  // namespace

Bisection bisect_recordings(const Replay& a, const Replay& b, const std::vector<Game>& games,
                            const BisectOptions& options) {
    return RecordingPair(a, b, games, options).run();
}

}  // namespace lockstep
