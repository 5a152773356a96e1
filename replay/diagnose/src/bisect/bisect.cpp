#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/crash.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/fields/hasher.hpp>

#include "bisect/causes.hpp"
#include "divergence/evidence.hpp"

namespace lockstep {
namespace {

using detail::ComparedRun;
using detail::Evidence;

/// The result of running `replay`, before anything is found. Throws `Error` if it has no steps.
Bisection blank_bisection(const Replay& replay) {
    if (replay.first_tick() == replay.input_end()) {
        throw Error({platform::path_text(replay.path())}, "it has no ticks, so nothing was compared",
                    ErrorCode::empty);
    }
    return {.first_tick = replay.first_tick(), .last_tick = replay.input_end()};
}

void note_desync(Bisection& result, Tick tick, Tick earliest) {
    result.cause = Cause::simulation;
    result.tick = tick;
    result.earliest_tick = earliest;
}

/// Makes the tick rate the cause, if the sides have different ones. Returns whether they do.
bool blame_tick_rate(Bisection& result, std::uint32_t a, std::uint32_t b) {
    if (a == b) return false;
    result.cause = Cause::setup;
    result.tick = result.earliest_tick = result.first_tick;
    result.step = {};
    result.step.fields.emplace().differences = {{{}, "tick_rate", std::to_string(a), std::to_string(b)}};
    return true;
}

/// What a side's recording says of its own end: a failure if it stops on an input, as a crash leaves it.
std::optional<SystemFailure> recorded_failure(const Replay& replay) {
    if (replay.pending_inputs() == 0) return std::nullopt;
    return SystemFailure{
        {},
        fmt::format("its recording stops on the input of tick {}, as after a crash or an exception",
                    replay.input_end() - 1)};
}

SystemFailure start_failure(const ChildFailure& crash) { return {{}, crash.what(), is_crash(crash)}; }

/// A tick that could not be compared is neither a pass nor a difference.
void refuse_obstacle(const Replay& replay, const detail::RecordingFit& fit) {
    if (fit.obstacle.empty()) return;
    throw Error(fmt::format("{} cannot be compared from tick {}: {}", platform::path_text(replay.path()),
                            fit.leaves_at.value_or(replay.first_tick()), fit.obstacle));
}

void note_revisions(Bisection& result, const Revisions& a, const Revisions& b) {
    if (result.cause != Cause::simulation && result.cause != Cause::recording) return;
    for (const RevisionChange& change : revision_changes(a, b))
        result.notes.push_back({.kind = NoteKind::revision_changed, .detail = to_text(change)});
}

/// Adds what a result with no fields, or no differing ones, needs said.
void note_unlisted_state(Bisection& result) {
    const StepDifference& step = result.step;
    if (step.failure_a || step.failure_b) return;
    if (!step.fields) {
        result.notes.push_back({NoteKind::no_fields});
    } else if (!step.fields->schema_changes.empty()) {
        result.notes.push_back({NoteKind::field_lists_differ});
    } else if (step.fields->same()) {
        result.notes.push_back({NoteKind::unlisted_state});
    }
}

void add_crash_stack(std::optional<SystemFailure>& failure, const Replay& replay, const Game& game, Tick tick,
                     const BisectOptions& options) {
    if (!failure || !failure->crashed || !options.step.debugger) return;
    failure->stack = detail::crash_stack(
        game, [&](const Game& watched) { ComparedRun(replay, watched).run_to(tick, options.progress); });
}

/// Takes on what a search of two builds found.
void take_search(Bisection& result, detail::SearchResult search) {
    result.a.leaves_recording_at = search.a.fit.leaves_at;
    result.b.leaves_recording_at = search.b.fit.leaves_at;
    result.a.unrepeatable_at = search.a.unrepeatable_at;
    result.b.unrepeatable_at = search.b.unrepeatable_at;
    if (!search.divergence) return;
    static_cast<Divergence&>(result) = std::move(*search.divergence);
    result.cause = Cause::simulation;
    if (result.tick == result.first_tick || !result.step.system.empty()) note_unlisted_state(result);
    if (const auto tick = result.a.unrepeatable_at)
        result.notes.push_back({NoteKind::unrepeatable, 'A', *tick});
    if (const auto tick = result.b.unrepeatable_at)
        result.notes.push_back({NoteKind::unrepeatable, 'B', *tick});
}

/// For a desync of which at most one side can run: adds the fields, their writers, and how to learn more.
void explain_desync(Evidence& a, Evidence& b, const BisectOptions& options, Bisection& result) {
    explain_from_states(a, b, result.first_tick, result.last_tick, options, result);
    std::vector<Note>& notes = result.notes;
    if (result.earliest_tick < result.tick)
        notes.push_back({.kind = NoteKind::may_begin_earlier, .tick = result.earliest_tick});
    if (result.fields_tick == result.tick) {
        note_unlisted_state(result);
    } else {
        if (result.step.fields && result.step.fields->same())
            notes.push_back({.kind = NoteKind::states_agree_again, .tick = *result.fields_tick});
        notes.push_back({.kind = NoteKind::state_missing, .tick = result.tick});
    }
    if (result.tick > result.first_tick) notes.push_back({NoteKind::builds_needed});
}

/// Compares two recordings by the cheapest evidence first: the setups, the stored hashes and the inputs. Only
/// then does it run builds, and only those that reproduce a side.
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
        note_revisions(result_, a_.header().revisions, b_.header().revisions);
        if (!result_.cause && unchecked_ <= result_.first_tick + 1) refuse("they share no hash after a step");
        if (a_.first_tick() != b_.first_tick() || a_.last_tick() != b_.last_tick()) {
            result_.notes.push_back({.kind = NoteKind::partial_overlap, .detail = ranges_text()});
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
                return note_desync(result_, tick, unchecked_);
            }
            if (stored_fields_differ(tick, *a.at(tick))) return note_desync(result_, tick, fields_unchecked_);
            unchecked_ = tick + 1;
            result_.compared += tick > result_.first_tick ? 1 : 0;
        }
    }

    /// A game's own checksum may agree where the states that both sides store do not.
    bool stored_fields_differ(Tick tick, Hash hash) {
        const std::optional<Snapshot> a = hashes_cover_fields_ ? std::nullopt : states_a_.at(tick);
        const std::optional<Snapshot> b = a ? states_b_.at(tick) : std::nullopt;
        if (!b) return false;
        hashes_cover_fields_ = hash == a->field_hash();
        const bool differ =
            !hashes_cover_fields_ &&
            !diff(a->fields(), b->fields(), {.limit = 1, .shared_fields_only = true}).differences.empty();
        if (!differ) fields_unchecked_ = tick + 1;
        fields_unchecked_ = std::max(fields_unchecked_, result_.first_tick);
        return differ;
    }

    /// Recordings that agree as far as both go are not the same if one of them ends in a crash.
    void blame_failure() {
        const auto failure = [](const Replay& side, const Replay& other) -> std::optional<SystemFailure> {
            if (side.complete() || side.pending_inputs() > 0 || other.last_tick() <= side.last_tick())
                return recorded_failure(side);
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
        note_desync(result_, tick, tick);
    }

    /// Input explains only the states after it.
    void compare_inputs() {
        InputCursor a(a_);
        InputCursor b(b_);
        const Tick end = result_.hashes_part.value_or(std::min(a_.input_end(), b_.input_end()));
        for (Tick tick = result_.first_tick; tick < end; ++tick) {
            tell_progress(tick);
            auto differences = detail::input_differences(a.at(tick), b.at(tick), a_.header(), b_.header());
            if (!differences.empty()) return blame(Cause::input, tick, std::move(differences));
        }
    }

    bool reproduces(const Replay& replay, const Game& game, Tick tick) {
        try {
            ComparedRun run(replay, game);
            tick = replay.next_hashed_tick(tick);
            run.run_ahead(tick);
            while (run.hash() && !run.fit().leaves_at && run.tick() < tick) {
                run.step();
                if (options_.progress) options_.progress(run.tick(), tick);
            }
            return run.hash() && !run.fit().leaves_at;
        } catch (const Error& error) {
            result_.notes.push_back({.kind = NoteKind::build_unusable, .detail = error.what()});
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
            detail::SearchResult search =
                find_divergence(detail::replay_starter(a_, *game_a), detail::replay_starter(b_, *game_b),
                                {.first = result_.first_tick,
                                 .last = last,
                                 .step = options_.step,
                                 .progress = options_.progress});
            if (search.divergence) return take_search(result_, std::move(search));
        }
        auto a = Evidence::recorded(a_, game_a);
        auto b = Evidence::recorded(b_, game_b);
        if (sparse() && a.has_every_state() && b.has_every_state()) {
            const bool stored = a_.has_states() || b_.has_states();
            if (search_states(a, b, stored ? result_.first_tick : unchecked_, last, options_.progress,
                              result_))
                result_.cause = Cause::simulation;
            if (stored) result_.compared = last - result_.first_tick;
        }
        if (result_.cause != Cause::simulation) return;
        result_.step = {};
        note_builds();
        explain_desync(a, b, options_, result_);
    }

    /// What a reader could otherwise miss or take for an all-clear.
    void note_gaps() {
        std::vector<Note>& notes = result_.notes;
        if (!result_.cause && sparse() && !(a_.has_states() && b_.has_states()))
            notes.push_back({NoteKind::may_have_healed});
        if (a_.pending_inputs() > 0) notes.push_back({NoteKind::pending_input, 'A'});
        if (b_.pending_inputs() > 0) notes.push_back({NoteKind::pending_input, 'B'});
        for (const std::string& change : changed_fields())
            notes.push_back({.kind = NoteKind::field_list_change, .detail = change});
    }

    std::vector<std::string> changed_fields() const {
        const std::optional<Schema>& a = a_.header().schema;
        const std::optional<Schema>& b = b_.header().schema;
        if (!a || !b || result_.cause != Cause::simulation) return {};
        return schema_changes(*a, *b);
    }

    void note_builds() {
        std::vector<Note>& notes = result_.notes;
        const bool several = games_.size() > 1;
        const bool a = result_.a.game.has_value();
        const bool b = result_.b.game.has_value();
        if (a != b)
            notes.push_back({.kind = NoteKind::reproduces_one, .side = a ? 'A' : 'B', .several = several});
        if (!a && !b && !games_.empty())
            notes.push_back({.kind = NoteKind::reproduces_neither, .several = several});
        if (a_.header().build == b_.header().build && a_.header().version == b_.header().version &&
            changed_fields().empty())
            notes.push_back({NoteKind::same_build_recorded_both});
        if (result_.tick == result_.first_tick && result_.tick > 0)
            notes.push_back({NoteKind::first_common_tick});
    }

    const Replay& a_;
    const Replay& b_;
    const std::vector<Game>& games_;
    const BisectOptions& options_;
    Bisection result_;
    /// The tick after the last of the hashes that agree.
    Tick unchecked_ = 0;
    StateCursor states_a_{a_};
    StateCursor states_b_{b_};
    /// The same for the stored states.
    Tick fields_unchecked_ = 0;
    bool hashes_cover_fields_ = false;
};

/// Runs the build to its first differing hash or failure. Returns its hash there.
std::optional<Hash> follow_recording(const Replay& replay, const Game& game, const Progress& progress,
                                     Bisection& result) {
    ComparedRun run(replay, game);
    Tick unchecked = result.first_tick;
    Tick tick = result.first_tick;
    run.run_ahead(result.last_tick);
    for (; run.hash() && !run.fit().leaves_at; ++tick) {
        if (tick == result.last_tick) return run.hash();
        if (replay.has_hash(tick)) unchecked = tick + 1;
        if (progress) progress(tick - result.first_tick, result.last_tick - result.first_tick);
        run.step();
    }
    refuse_obstacle(replay, run.fit());
    note_desync(result, tick, run.hash() ? unchecked : tick);
    result.hashes_part = result.b.leaves_recording_at = run.fit().leaves_at;
    result.step.failure_b = run.failure();
    return run.hash();
}

/// Runs the build again, to see that it repeats itself and to learn in which system it fails.
void repeat_last_step(Evidence& build, std::optional<Hash> earlier, const BisectOptions& options,
                      Bisection& result) {
    const bool failed = result.step.failure_b.has_value();
    ComparedRun* run = build.run_at(failed ? result.tick - 1 : result.tick, options.progress);
    if (run != nullptr && failed) {
        if (const std::optional<SystemFailure> failure = run->trace(options.step.budget_bytes).failure()) {
            result.step.failure_b = failure;
            result.step.system = failure->system;
        }
    }
    if (run != nullptr && run->hash() == earlier) return;
    result.b.unrepeatable_at = result.tick;
    result.notes.push_back({NoteKind::unrepeatable, 'B', result.tick});
}

/// How a build's field lists differ from the recording's. If its process dies at the start, that is its
/// `failure`. Throws `Error` if it refuses the match.
std::vector<std::string> try_start(const Replay& replay, const Game& game, char side,
                                   std::optional<SystemFailure>& failure) {
    try {
        return Player(replay, game).recording().schema_changes();
    } catch (const ChildFailure& crash) {
        failure = start_failure(crash);
        return {};
    } catch (const NotedError&) {
        throw;
    } catch (const Error& error) {
        throw Error(error.place(), fmt::format("{} (build {})", error.cause(), side), error.code());
    }
}

}  // namespace

Bisection bisect_builds(const Replay& replay, const Game& a, const Game& b, const BisectOptions& options) {
    Bisection result = blank_bisection(replay);
    result.a.game = 0;
    result.b.game = 1;
    const std::vector<std::string> changes_in_a = try_start(replay, a, 'A', result.step.failure_a);
    const bool other_fields = changes_in_a != try_start(replay, b, 'B', result.step.failure_b);
    if (result.step.failure_a || result.step.failure_b) {
        note_desync(result, result.first_tick, result.first_tick);
        return result;
    }
    detail::SearchResult search =
        find_divergence(detail::replay_starter(replay, a), detail::replay_starter(replay, b),
                        {.first = result.first_tick,
                         .last = result.last_tick,
                         .by = other_fields ? detail::CompareBy::recorded_fields : detail::CompareBy::hashes,
                         .step = options.step,
                         .progress = options.progress});
    if (other_fields) {
        refuse_obstacle(replay, search.a.fit);
        refuse_obstacle(replay, search.b.fit);
        result.notes.push_back({NoteKind::compared_as_recorded});
    }
    take_search(result, std::move(search));
    add_crash_stack(result.step.failure_a, replay, a, result.tick, options);
    add_crash_stack(result.step.failure_b, replay, b, result.tick, options);
    if (result.cause) result.hashes_part = result.tick;
    result.compared = result.last_tick - result.first_tick;
    blame_tick_rate(result, a.info.tick_rate, b.info.tick_rate);
    note_revisions(result, a.info.revisions, b.info.revisions);
    const bool other_rate = a.info.tick_rate != replay.header().tick_rate;
    if (!result.cause && (result.a.leaves_recording_at || other_rate)) {
        result.cause = Cause::recording;
        result.tick = result.earliest_tick = result.a.leaves_recording_at.value_or(result.first_tick);
        note_revisions(result, replay.header().revisions, a.info.revisions);
        if (other_rate) {
            result.notes.push_back({.kind = NoteKind::other_tick_rate,
                                    .recorded_rate = replay.header().tick_rate,
                                    .present_rate = a.info.tick_rate});
        }
    }
    if (const auto tick = result.a.leaves_recording_at)
        result.notes.push_back({NoteKind::leaves_recording, 'A', *tick});
    if (const auto tick = result.b.leaves_recording_at)
        result.notes.push_back({NoteKind::leaves_recording, 'B', *tick});
    return result;
}

Bisection bisect_recordings(const Replay& a, const Replay& b, const std::vector<Game>& games,
                            const BisectOptions& options) {
    return RecordingPair(a, b, games, options).run();
}

Bisection bisect_recording(const Replay& replay, const Game& game, const BisectOptions& options) {
    Bisection result = blank_bisection(replay);
    result.b.game = 0;
    std::optional<Hash> hash;
    try {
        hash = follow_recording(replay, game, options.progress, result);
    } catch (const ChildFailure& crash) {
        result.step.failure_b = start_failure(crash);
        note_desync(result, result.first_tick, result.first_tick);
        return result;
    }
    auto recording = Evidence::recorded(replay, nullptr);
    auto build = Evidence::simulated(replay, game);
    if (result.cause) repeat_last_step(build, hash, options, result);
    add_crash_stack(result.step.failure_b, replay, game, result.tick, options);
    if (result.step.failure_b) return result;

    const ReplayHeader& header = replay.header();
    if (header.hash_interval > 1 && replay.has_states()) {
        const Tick last = result.cause ? result.tick : replay.last_tick();
        if (search_states(recording, build, result.first_tick, last, options.progress, result))
            result.cause = Cause::simulation;
    }
    if (blame_tick_rate(result, header.tick_rate, game.info.tick_rate)) return result;
    if (!result.cause) {
        result.compared = replay.has_states() ? replay.ticks() : replay.hashes_after(result.first_tick);
        result.step.failure_a = recorded_failure(replay);
        if (result.step.failure_a) {
            note_desync(result, replay.input_end(), replay.input_end());
            result.notes.push_back({NoteKind::pending_input, 'A'});
        }
        return result;
    }
    note_revisions(result, header.revisions, game.info.revisions);
    if (!result.b.unrepeatable_at && header.build == game.info.build && header.version == game.info.version)
        result.notes.push_back({NoteKind::same_build_as_recording});
    explain_desync(recording, build, options, result);
    return result;
}

}  // namespace lockstep
