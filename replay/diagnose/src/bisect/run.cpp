#include "bisect/run.hpp"

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>

namespace lockstep::detail {

BisectRun::BisectRun(const Contender& contender) : player_(contender.replay, contender.game) {
    note_hash(player_.matches());
}

void BisectRun::note_hash(bool matches) {
    const bool known = matches && player_.recorded_hash() && !recording().needs_states();
    hash_ = known ? *player_.recorded_hash() : player_.simulation().hash();
    if (matches || leaves_recording_at_) return;
    leaves_recording_at_ = tick();
    if (recording().needs_states()) obstacle_ = player_.check().obstacle;
}

void BisectRun::step() {
    try {
        note_hash(player_.step());
    } catch (const StepError& error) {
        hash_.reset();
        failure_ = error.what();
    }
}

bool BisectRun::run_to(Tick tick, const Progress& progress) {
    if (hash_ && this->tick() < tick) head_for(tick);
    while (hash_ && this->tick() < tick) {
        step();
        if (progress) progress(this->tick(), tick);
    }
    return hash_.has_value();
}

StepTrace BisectRun::trace(std::size_t budget_bytes) {
    StepTrace trace(
        [&](const TraceOptions& options, const TraceReport& report) { player_.trace(options, report); },
        budget_bytes);
    hash_ = trace.failure() ? std::nullopt : std::optional(trace.systems().back().hash);
    return trace;
}

std::optional<Snapshot> BisectRun::state() const {
    if (!hash_ || !player_.simulation().abilities().fields) return std::nullopt;
    return player_.simulation().snapshot();
}

bool blame_tick_rate(Bisection& result, std::uint32_t a, std::uint32_t b) {
    if (a == b) return false;
    result.cause = Cause::setup;
    result.tick = result.earliest_tick = result.first_tick;
    result.step = {};
    result.step.fields.emplace().differences = {{{}, "tick_rate", std::to_string(a), std::to_string(b)}};
    return true;
}

std::optional<SystemFailure> recorded_failure(const Replay& replay) {
    if (replay.pending_inputs() == 0) return std::nullopt;
    return SystemFailure{{},
                         fmt::format("its recording stops on the input of tick {}, as after a crash or an "
                                     "exception; 'verify' runs that input",
                                     replay.input_end() - 1)};
}

void note_revisions(Bisection& result, const Revisions& a, const Revisions& b) {
    if (result.cause != Cause::simulation && result.cause != Cause::recording) return;
    for (const RevisionChange& change : revision_changes(a, b))
        result.notes.push_back(fmt::format("A likely cause: {}.", to_text(change)));
}

Bisection blank_bisection(const Replay& replay) {
    if (replay.first_tick() == replay.input_end())
        throw Error(platform::path_text(replay.path()) + ": it has no ticks, so nothing was compared");
    return {.first_tick = replay.first_tick(), .last_tick = replay.input_end()};
}

void note_unrepeatable(Bisection& result, std::string_view name, Tick tick) {
    result.notes.push_back(fmt::format(
        "{} disagrees with itself: two of its runs differ by tick {}. 'audit' looks for the cause.", name,
        tick));
}

void note_unlisted_state(Bisection& result) {
    const StepDifference& step = result.step;
    if (step.failure_a || step.failure_b) return;
    if (!step.fields) {
        result.notes.emplace_back(
            "The game lists no fields. Give its state a field list to see which one differs.");
    } else if (!step.fields->schema_changes.empty()) {
        result.notes.emplace_back("The field lists differ, which alone can change every hash.");
    } else if (step.fields->same()) {
        result.notes.emplace_back(
            "Every listed field is equal, so the hash covers something else, such as the "
            "order of entities or a member that is not in a field list.");
    }
}

}  // namespace lockstep::detail
