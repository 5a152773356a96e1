#include "divergence/search.hpp"

#include <utility>

#include <lockstep/replay/start.hpp>

namespace lockstep::detail {
namespace {

/// A build that does not repeat itself gets this many runs to show where.
constexpr int most_reruns = 3;

/// Puts both states under the field lists of the recording. Where that cannot be done, as when a field is
/// gone, the fields that both have are still compared.
FieldDifferences compare_as_recorded(const ComparedRun& a, Snapshot of_a, const ComparedRun& b, Snapshot of_b,
                                     DiffOptions options) {
    options.shared_fields_only = true;
    options.order = false;
    const Snapshot was = a.recording().as_recorded(std::move(of_a));
    return compare_states(was, b.recording().as_recorded(std::move(of_b), &was), options);
}

/// A game's own checksum often covers little, and notices a fault long after its fields do.
bool by_checksums(const ComparedRun& a, const ComparedRun& b) { return a.has_checksum() && b.has_checksum(); }

/// Two runs that keep to the same tick.
class RunPair {
public:
    RunPair(const RunStarter& start_a, const RunStarter& start_b, const SearchOptions& options)
        : a(start_a()), b(start_b()), options_(options) {
        for (ComparedRun* run : {&a, &b}) {
            if (!run->run_to(options.first, options.progress))
                throw Error("before the first common tick, " + run->failure()->message);
        }
    }

    /// A run that is ahead cannot give its state, so only a comparison by hashes lets one go.
    void run_ahead(Tick tick) {
        if (options_.by != CompareBy::hashes || by_checksums(a, b)) return;
        a.run_ahead(tick);
        b.run_ahead(tick);
    }

    void step() {
        a.step();
        b.step();
    }

    bool agree() const {
        using enum TickCheck::Result;
        if (!a.hash() || !b.hash()) return false;
        if (options_.by == CompareBy::hashes)
            return a.hash() == b.hash() && (!by_checksums(a, b) || a.full_hash() == b.full_hash() ||
                                            same_fields(a.state().value(), b.state().value()));
        // Once one side has the recorded hash, the other's verdict settles it.
        if (a.verdict() == same && b.verdict() != not_compared) return b.verdict() == same;
        if (b.verdict() == same && a.verdict() != not_compared) return false;
        const std::optional<FieldDifferences> found = fields();
        return !found || found->same();
    }

    std::optional<FieldDifferences> fields() const {
        std::optional<Snapshot> of_a = a.state();
        std::optional<Snapshot> of_b = b.state();
        if (!of_a || !of_b) return std::nullopt;
        if (options_.by == CompareBy::hashes) return compare_states(*of_a, *of_b, options_.step.diff);
        return compare_as_recorded(a, std::move(*of_a), b, std::move(*of_b), options_.step.diff);
    }

    ComparedRun a;
    ComparedRun b;

private:
    const SearchOptions& options_;
};

/// A first pair of runs finds the tick, by hashes alone. That is known only once it is past, and a game need
/// not be able to load a state, so a second pair comes back from the start to trace the step. The hashes of
/// the first are kept, which shows a side that does not repeat itself.
class DivergenceSearch {
public:
    DivergenceSearch(const RunStarter& a, const RunStarter& b, const SearchOptions& options)
        : start_a_(a), start_b_(b), options_(options) {}

    SearchResult run() {
        if (!find_tick()) return std::move(result_);
        const bool failed = found_.step.failure_a || found_.step.failure_b;
        const int reruns = failed && !options_.trace_failures ? 0 : most_reruns;
        for (int rerun = 0; rerun < reruns && found_.tick > options_.first; ++rerun) {
            if (explain()) break;
        }
        if (found_.step.fields) found_.fields_tick = found_.tick;
        result_.divergence = std::move(found_);
        return std::move(result_);
    }

private:
    using HashPair = std::pair<std::optional<Hash>, std::optional<Hash>>;

    void report(Tick tick, Tick last) const {
        if (options_.progress) options_.progress(tick - options_.first, last - options_.first);
    }

    bool find_tick() {
        RunPair runs(start_a_, start_b_, options_);
        bool agree = runs.agree();
        if (agree) {
            runs.run_ahead(options_.last);
        } else {
            found_.step.fields = runs.fields();
        }
        Tick tick = options_.first;
        for (; agree && tick < options_.last; ++tick) {
            agreed_.emplace_back(*runs.a.hash(), *runs.b.hash());
            runs.step();
            report(tick, options_.last);
            agree = runs.agree();
        }
        result_.a.fit = runs.a.fit();
        result_.b.fit = runs.b.fit();
        if (!agree) take_tick(runs, tick);
        return !agree;
    }

    void take_tick(const RunPair& runs, Tick tick) {
        found_.tick = found_.earliest_tick = tick;
        found_.step.failure_a = runs.a.failure();
        found_.step.failure_b = runs.b.failure();
        parted_ = {runs.a.hash(), runs.b.hash()};
    }

    void check_repeat(const RunPair& runs, Tick tick, const HashPair& earlier) {
        if (runs.a.hash() != earlier.first) result_.a.unrepeatable_at = tick;
        if (runs.b.hash() != earlier.second) result_.b.unrepeatable_at = tick;
    }

    /// False if these runs went another way than the last, and another pair is worth trying.
    bool explain() {
        const Tick before = found_.tick - 1;
        RunPair runs(start_a_, start_b_, options_);
        runs.run_ahead(before);
        for (Tick tick = options_.first;; ++tick) {
            check_repeat(runs, tick, agreed_[tick - options_.first]);
            if (!runs.agree()) {
                take_tick(runs, tick);
                return false;
            }
            if (tick == before) break;
            runs.step();
            report(tick, before);
        }
        StepOptions options = options_.step;
        options.debugger = options.debugger && parted_.first && parted_.second;
        std::optional<StepDifference> step = trace_step(runs.a, runs.b, options_.by, options);
        check_repeat(runs, found_.tick, parted_);
        if (!step) return false;
        found_.step = std::move(*step);
        return true;
    }

    const RunStarter& start_a_;
    const RunStarter& start_b_;
    const SearchOptions& options_;
    SearchResult result_;
    Divergence found_;
    /// The hashes of the first runs, from the first tick to the last on which they agreed.
    std::vector<std::pair<Hash, Hash>> agreed_;
    /// Each side's at the tick where they parted.
    HashPair parted_;
};

}  // namespace

ComparedRun::ComparedRun(Run run) : run_(std::move(run)) { take_hash(); }

ComparedRun::ComparedRun(const Replay& replay, const Game& game) : recorded_hashes_(std::in_place, replay) {
    CheckedStart start = start_checked(replay, game);
    run_ = std::move(start.run);
    recording_ = std::move(start.recording);
    take_hash();
}

void ComparedRun::take_hash() {
    const Simulation& simulation = run_->simulation();
    const std::optional<Hash> recorded = recorded_hashes_ ? recorded_hashes_->at(tick()) : std::nullopt;
    verdict_.reset();
    if (!recorded) {
        hash_ = simulation.hash();
        return;
    }
    TickCheck found = recording_->check(simulation, *recorded);
    hash_ = recording_->needs_states() ? simulation.hash() : found.hash;
    verdict_ = found.result;
    if (!found.same() && !fit_.leaves_at) fit_ = {tick(), std::move(found.obstacle)};
}

std::optional<Snapshot> ComparedRun::state() const {
    if (!hash_ || !run_->simulation().abilities().fields) return std::nullopt;
    return run_->simulation().snapshot();
}

void ComparedRun::run_ahead(Tick tick) {
    if (!recording_ || !recording_->asks_for_states()) run_->run_ahead(tick, [](Tick) { return true; });
}

void ComparedRun::step() {
    try {
        run_->step();
        take_hash();
    } catch (const StepError& error) {
        hash_.reset();
        failure_ = {{}, error.what()};
    }
}

bool ComparedRun::run_to(Tick tick, const Progress& progress) {
    if (hash_ && this->tick() < tick) run_ahead(tick);
    while (hash_ && this->tick() < tick) {
        step();
        if (progress) progress(this->tick(), tick);
    }
    return hash_.has_value();
}

StepTrace ComparedRun::trace(std::size_t budget_bytes) {
    const auto step = [&](const TraceOptions& options, const TraceReport& report) {
        run_->step_with([&](Simulation& simulation, const TickInput& input) {
            simulation.trace(input, options, report);
        });
    };
    StepTrace trace(step, budget_bytes);
    hash_ = trace.failure() ? std::nullopt : std::optional(trace.systems().back().hash);
    return trace;
}

std::optional<StepDifference> trace_step(ComparedRun& a, ComparedRun& b, CompareBy by,
                                         const StepOptions& options) {
    const auto side = [&](ComparedRun& run) {
        return TracedSide{run.simulation(), [&] { return run.trace(options.budget_bytes); }};
    };
    const auto compare = [&](const StepTrace& of_a, const StepTrace& of_b) {
        if (by == CompareBy::hashes && by_checksums(a, b))
            return compare_checksummed(of_a, of_b, options.diff);
        if (by == CompareBy::hashes) return compare_traces(of_a, of_b, options.diff);
        return compare_traces(of_a, of_b, options.diff, [&](Snapshot in_a, Snapshot in_b) {
            return compare_as_recorded(a, std::move(in_a), b, std::move(in_b), options.diff);
        });
    };
    return explain_traces(side(a), side(b), a.next_input(), compare, options);
}

RunStarter replay_starter(const Replay& replay, const Game& game) {
    return [&replay, &game] { return ComparedRun(replay, game); };
}

SearchResult find_divergence(const RunStarter& a, const RunStarter& b, const SearchOptions& options) {
    return DivergenceSearch(a, b, options).run();
}

}  // namespace lockstep::detail
