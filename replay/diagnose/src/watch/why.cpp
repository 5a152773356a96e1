#include <algorithm>

#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/why.hpp>
#include <lockstep/sim/fields/path.hpp>

#include "divergence/search.hpp"
#include "watch/culprit.hpp"

namespace lockstep {
namespace {

using detail::ComparedRun;

/// A field at one moment. It is compared by its bytes, since a text may be shortened.
struct Sighting {
    std::optional<std::string> text;
    Bytes bytes;

    friend bool operator==(const Sighting&, const Sighting&) = default;
};

Sighting sight(const Snapshot& state, const std::string& path) {
    const std::optional<Value> value = state.fields().find(path);
    if (!value) return {};
    return {to_text(*value), Bytes(value->bytes().begin(), value->bytes().end())};
}

class ChangeSearch {
public:
    ChangeSearch(const Replay& replay, const Game& game, const std::string& path, const Progress& progress)
        : replay_(replay), game_(game), path_(path), progress_(progress) {}

    /// A state costs far more than a step, and most changes are recent. So it looks back through spans that
    /// grow.
    LastChange run(Tick tick) {
        constexpr Tick growth = 16;
        const Tick first = replay_.first_tick();
        Tick end = tick;
        for (std::uint64_t length = growth;; length *= growth) {
            const Tick begin = end - static_cast<Tick>(std::min<std::uint64_t>(length, end - first));
            search(begin, end, end == tick);
            if (result_.tick) explain(*result_.tick);
            if (result_.tick || begin == first) return std::move(result_);
            end = begin;
        }
    }

private:
    ComparedRun run_to(Tick tick) const {
        ComparedRun run(replay_, game_);
        if (!run.simulation().abilities().fields)
            throw Error(game_.info.name + " lists no fields; give its state a field list");
        run.run_to(tick, progress_);
        return run;
    }

    static Snapshot state_of(const ComparedRun& run) {
        if (run.failure()) throw Error(run.failure()->message);
        return run.state().value();
    }

    void search(Tick begin, Tick end, bool is_last) {
        ComparedRun run = run_to(begin);
        Snapshot state = state_of(run);
        Sighting was = sight(state, path_);
        while (run.tick() < end) {
            run.step();
            if (progress_) progress_(run.tick() - begin, end - begin);
            state = state_of(run);
            Sighting now = sight(state, path_);
            if (now == was) continue;
            result_.tick = run.tick();
            result_.before = std::exchange(was, std::move(now)).text;
        }
        if (!is_last) return;
        check_path(state);
        result_.value = was.text;
        result_.leaves_recording_at = run.fit().leaves_at;
    }

    void check_path(const Snapshot& state) const {
        const FieldPath parsed(path_);
        parsed.type_in(state.schema, state.schema.root());
        const std::vector<PathMatch> matches = parsed.follow(state.fields());
        if (matches.size() > 1)
            throw Error(path_ + " stands for " + std::to_string(matches.size()) +
                        " fields; name one, such as " + matches[0].path);
        if (matches.empty() || !matches[0].value)
            throw Error("at tick " + std::to_string(state.tick) + " there is no " +
                        (matches.empty() ? path_ : matches[0].path));
    }

    /// Of a record or a list, a debugger is shown the first part that changes.
    std::string changed_part(const Snapshot& before, const Snapshot& after) const {
        const std::optional<Value> was = before.fields().find(path_);
        const std::optional<Value> is = after.fields().find(path_);
        std::string part = path_;
        if (!is || (was && was->items().size() != is->items().size())) return part;
        for_each_leaf(*is, path_, [&](const std::string& leaf, const Value& value) {
            const std::optional<Value> old = was ? before.fields().find(leaf) : std::nullopt;
            const bool same = old ? std::ranges::equal(old->bytes(), value.bytes())
                                  : scalar_size(value.kind()) != 0 && value.bits() == 0;
            if (!same) part = leaf;
            return same;
        });
        return part;
    }

    void explain(Tick tick) {
        ComparedRun run = run_to(tick - 1);
        const Snapshot before = state_of(run);
        const detail::StepTrace trace = run.trace(StepOptions().budget_bytes);
        if (trace.failure()) throw Error(trace.failure()->message);
        Sighting was = sight(before, path_);
        for (std::size_t i = 0; i < trace.systems().size() && trace.has_state(i); ++i) {
            const Sighting now = sight(trace.state(i), path_);
            if (std::exchange(was, now) == now) continue;
            result_.system = trace.systems()[i].name;
            result_.place = trace.systems()[i].place;
        }
        const std::string part = changed_part(before, trace.state(trace.systems().size() - 1));
        ComparedRun again = run_to(tick - 1);
        result_.culprit = detail::find_last_write(again.simulation(), again.next_input(), part);
    }

    const Replay& replay_;
    const Game& game_;
    const std::string& path_;
    const Progress& progress_;
    LastChange result_;
};

}  // namespace

LastChange last_change(const Replay& replay, const Game& game, Tick tick, const std::string& path,
                       const Progress& progress) {
    if (tick < replay.first_tick() || tick > replay.last_tick())
        throw Error("the replay has no tick " + std::to_string(tick));
    return ChangeSearch(replay, game, path, progress).run(tick);
}

}  // namespace lockstep
