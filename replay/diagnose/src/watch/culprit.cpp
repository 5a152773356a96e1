#include "watch/culprit.hpp"

#include <algorithm>

#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_text.hpp>

#include "watch/origin.hpp"
#include "watch/suspects.hpp"

namespace lockstep::detail {
namespace {

/// Every few cost each side a run of the system under the debugger.
constexpr std::size_t most_watched_fields = 12;
/// A vector that grows from nothing in one step moves its first item about this often.
constexpr int most_copies = 12;
constexpr std::array both_sides{std::size_t{0}, std::size_t{1}};

/// A field's guilty write on each side that has one.
struct Accusation {
    std::string path;
    Both<std::optional<SeenWrite>> writes;
    /// For a script's own values, which have no address.
    Both<std::optional<std::string>> texts;
    /// The writes went to another place, from which the field was then copied.
    bool copied = false;
};

std::optional<std::size_t> guilty_index(const Parting& parting, std::size_t side) {
    return side == 0 ? parting.a : parting.b;
}

Accusation accuse(const std::string& path, const Both<History>& histories, const Parting& parting) {
    Accusation found{path};
    for (const std::size_t side : both_sides) {
        if (const auto index = guilty_index(parting, side)) found.writes[side] = histories[side][*index];
    }
    return found;
}

/// A game's own pool gives no sign that it reuses memory, but a new object usually starts as zeros.
void drop_earlier_lives(History& history) {
    if (history.empty()) return;
    const auto cleared = std::find_if(history.rbegin() + 1, history.rend(),
                                      [](const SeenWrite& write) { return write.value == 0; });
    history.erase(history.begin(), cleared.base());
}

/// A `World` moves rows when none of the game's code is running, and that gives the place to another entity.
void drop_later_tenants(History& history) {
    history.erase(std::ranges::find_if(history, [](const SeenWrite& write) { return write.stack.empty(); }),
                  history.end());
}

/// A script's writes to one of its values. `ordinal` is the position in `pause`.
History script_history(const protocol::Pause& pause, const std::string& path) {
    History history;
    for (std::uint32_t i = 0; i < pause.script_writes.size(); ++i) {
        const protocol::ScriptWrite& write = pause.script_writes[i];
        if (!path.ends_with('[' + quoted_text(write.key) + ']')) continue;
        history.push_back({.ordinal = i,
                           .clock = write.clock,
                           .value = hash_of(write.text),
                           .stack = {{write.file, write.line}}});
    }
    return history;
}

/// Watches the suspects on both sides, and picks the guilty write that comes first.
class WriteSearch {
public:
    explicit WriteSearch(const Both<Stage*>& stages) : stages_(stages), suspects_(find_suspects(stages)) {
        if (suspects_.fields.size() > most_watched_fields) suspects_.fields.resize(most_watched_fields);
    }

    bool has_fields() const { return !suspects_.fields.empty(); }

    std::optional<Accusation> among_scripts() const {
        std::optional<Accusation> first;
        for (const std::string& path : suspects_.paths) {
            const Both<History> histories{script_history(stages_[0]->pause(), path),
                                          script_history(stages_[1]->pause(), path)};
            const std::optional<Parting> parting = find_parting(histories[0], histories[1]);
            if (!parting) continue;
            Accusation found = accuse(path, histories, *parting);
            for (const std::size_t side : both_sides) {
                if (const auto& write = found.writes[side])
                    found.texts[side] = stages_[side]->pause().script_writes[write->ordinal].text;
            }
            if (!first || is_earlier(found, *first, &SeenWrite::clock)) first = std::move(found);
        }
        return first;
    }

    std::optional<Accusation> among_fields() {
        std::vector<Accusation> accused;
        for (std::span<const SuspectField> rest = suspects_.fields; !rest.empty();) {
            const std::vector<Both<History>> histories = watch_some(rest);
            for (std::size_t i = 0; i < histories.size(); ++i) {
                if (auto found = examine(rest[i], histories[i])) accused.push_back(std::move(*found));
            }
            const bool one_pass = histories.size() == suspects_.fields.size();
            if (one_pass && std::ranges::none_of(accused, &Accusation::copied)) return earliest(accused);
            rest = rest.subspan(histories.size());
        }
        // Times are comparable only within one pass, so the earliest so far is watched again beside the next
        // few.
        while (accused.size() > 1) {
            const auto round = static_cast<std::ptrdiff_t>(take_times(accused));
            std::optional<Accusation> winner =
                earliest(std::span(accused).first(static_cast<std::size_t>(round)));
            accused.erase(accused.begin() + 1, accused.begin() + round);
            accused.front() = std::move(winner).value();
        }
        return earliest(accused);
    }

    FieldWrite describe(const Accusation& accusation) const {
        FieldWrite write{accusation.path, accusation.texts[0], accusation.texts[1]};
        for (const std::size_t side : both_sides) {
            const std::optional<SeenWrite>& seen = accusation.writes[side];
            if (!seen) continue;
            (side == 0 ? write.stack_a : write.stack_b) = seen->stack;
            const std::optional<Value> field = suspects_.states[side].fields().find(accusation.path);
            if (field && !accusation.texts[side]) (side == 0 ? write.a : write.b) = value_text(*seen, *field);
        }
        return write;
    }

    /// It is judged on a side that makes both writes, if there is one.
    static bool is_earlier(const Accusation& x, const Accusation& y, std::uint32_t SeenWrite::* clock) {
        for (const std::size_t side : both_sides) {
            const std::optional<SeenWrite>& of_x = x.writes[side];
            const std::optional<SeenWrite>& of_y = y.writes[side];
            if (of_x && of_y)
                return std::pair((*of_x).*clock, x.copied) < std::pair((*of_y).*clock, y.copied);
        }
        return false;
    }

private:
    static std::optional<Accusation> earliest(std::span<const Accusation> accused) {
        std::optional<Accusation> first;
        for (const Accusation& each : accused) {
            if (!first || is_earlier(each, *first, &SeenWrite::time)) first = each;
        }
        return first;
    }

    /// Watches as many of `fields` as can be at once.
    std::vector<Both<History>> watch_some(std::span<const SuspectField> fields) {
        Both<std::vector<protocol::Location>> locations;
        Both<std::size_t> words{};
        std::size_t count = 0;
        bool any_new = false;
        for (; count < fields.size(); ++count) {
            for (const std::size_t side : both_sides) {
                if (const auto& location = fields[count].locations[side])
                    words[side] += Stage::words_of(*location);
            }
            if (std::max(words[0], words[1]) > Stage::most_watched_words) break;
            for (const std::size_t side : both_sides) {
                if (const auto& location = fields[count].locations[side])
                    locations[side].push_back(*location);
                any_new |= fields[count].is_new[side];
            }
        }
        for (const std::size_t side : both_sides) stages_[side]->start_watch(locations[side], any_new);
        std::vector<Both<History>> histories(count);
        for (const std::size_t side : both_sides) {
            std::vector<History> seen = stages_[side]->finish_watch();
            for (std::size_t i = 0, next = 0; i < count; ++i) {
                if (fields[i].locations[side]) histories[i][side] = std::move(seen[next++]);
            }
        }
        return histories;
    }

    /// Sets the times of the first few, and returns how many that was.
    std::size_t take_times(std::vector<Accusation>& accused) {
        std::vector<SuspectField> fields(accused.size());
        for (std::size_t i = 0; i < accused.size(); ++i) {
            for (const std::size_t side : both_sides) {
                if (const auto& write = accused[i].writes[side]) fields[i].locations[side] = write->location;
            }
        }
        const std::vector<Both<History>> histories = watch_some(fields);
        for (std::size_t i = 0; i < histories.size(); ++i) {
            for (const std::size_t side : both_sides) {
                std::optional<SeenWrite>& write = accused[i].writes[side];
                for (const SeenWrite& again : histories[i][side]) {
                    if (write && again.ordinal == write->ordinal) write->time = again.time;
                }
            }
        }
        return histories.size();
    }

    /// A write that only copies a difference is followed back to the write that made it.
    std::optional<Accusation> examine(const SuspectField& field, Both<History> histories) {
        for (const std::size_t side : both_sides) {
            if (field.is_new[side]) drop_earlier_lives(histories[side]);
            if (field.left_behind) drop_later_tenants(histories[side]);
        }
        // An item that one side has put into a list is compared with nothing.
        if (field.locations[0] && field.locations[1] && field.is_new[0] != field.is_new[1]) {
            const std::size_t fresh = field.is_new[0] ? 0 : 1;
            if (!histories[fresh].empty() && !histories[fresh].front().source) histories[1 - fresh].clear();
        }
        std::optional<Parting> parting = find_parting(histories[0], histories[1]);
        bool copied = false;
        for (int copies = 0; parting && copies < most_copies; ++copies) {
            const std::optional<Both<History>> longer = through_copies(field, histories, *parting);
            const std::optional<Parting> earlier =
                longer ? find_parting((*longer)[0], (*longer)[1]) : std::nullopt;
            if (!earlier) break;
            histories = *longer;
            parting = earlier;
            copied = true;
        }
        if (!parting) return std::nullopt;
        Accusation found = accuse(field.path, histories, *parting);
        found.copied = copied;
        return found;
    }

    std::optional<Both<History>> through_copies(const SuspectField& field, Both<History> histories,
                                                const Parting& parting) {
        Both<bool> copies{};
        for (const std::size_t side : both_sides) {
            const auto index = guilty_index(parting, side);
            copies[side] = index && histories[side][*index].source;
        }
        bool changed = false;
        for (const std::size_t side : both_sides) {
            // A copy that one side alone makes over an old field, as an erase does, is itself the difference.
            if (!copies[side] || (!copies[1 - side] && !field.is_new[side])) continue;
            std::optional<History> longer =
                stages_[side]->through_copy(histories[side], guilty_index(parting, side).value());
            if (!longer) return std::nullopt;
            histories[side] = std::move(*longer);
            changed = true;
        }
        return changed ? std::optional(histories) : std::nullopt;
    }

    Both<Stage*> stages_;
    Suspects suspects_;
};

StepTrace trace_in_clone(const InspectedMatch& match, const TickInput& input, std::size_t budget_bytes) {
    const Clone clone(match);
    return {[&](const TraceOptions& options, const TraceReport& report) {
                match.simulation().trace(input, options, report);
            },
            budget_bytes};
}

bool ran_script(const Both<Stage*>& stages) {
    return stages[0]->pause().script_place != 0 || stages[1]->pause().script_place != 0;
}

void search_stages(const Both<Stage*>& stages, Culprit& culprit) {
    WriteSearch search(stages);
    std::optional<Accusation> accusation = search.among_scripts();
    try {
        if (!ran_script(stages)) {
            expect_debuggable(stages[0]->match(), 'A');
            expect_debuggable(stages[1]->match(), 'B');
        }
        for (Stage* stage : stages) {
            if (search.has_fields()) stage->debugger();
        }
        const std::optional<Accusation> other = search.among_fields();
        if (other && (!accusation || WriteSearch::is_earlier(*other, *accusation, &SeenWrite::clock)))
            accusation = other;
    } catch (const Error&) {
        if (!accusation) throw;
    }
    if (!accusation) throw obstacle(NoteKind::write_not_seen);
    for (const std::size_t side : both_sides) {
        if (accusation->writes[side] && accusation->writes[side]->stack.empty())
            throw obstacle(NoteKind::written_without_lines, side == 0 ? 'A' : 'B');
    }
    culprit.write = search.describe(*accusation);
    find_origin(stages, accusation->writes, culprit);
}

FieldWrite last_write_on(Stage& stage, const std::string& path, const FieldFinder& find) {
    const InspectedMatch& match = stage.match();
    History history = script_history(stage.run(), path);
    std::optional<std::string> text;
    if (history.empty()) {
        const Snapshot state = match.simulation().snapshot();
        const std::optional<protocol::Location> location =
            find ? find(match) : match.locate({path}).locations.front();
        stage.end_run();
        if (stage.pause().script_place == 0) expect_debuggable(match, 'A');
        if (!location) throw obstacle(NoteKind::write_not_seen);
        stage.start_watch({*location}, false);
        history = stage.finish_watch().front();
        // A container that moves the field does not change it.
        for (int copies = 0; copies < most_copies && !history.empty() && !history.back().by_game; ++copies) {
            std::optional<History> longer = stage.through_copy(history, history.size() - 1);
            if (!longer || longer->empty()) break;
            history = std::move(*longer);
        }
        const std::optional<Value> field = find ? std::nullopt : state.fields().find(path);
        if (field && !history.empty()) text = value_text(history.back(), *field);
    }
    if (history.empty()) throw obstacle(NoteKind::write_not_seen);
    if (history.back().stack.empty()) throw obstacle(NoteKind::written_without_lines);
    return {.path = path, .a = text, .stack_a = history.back().stack, .compared = false};
}

Culprit watch_one_side(Simulation& simulation, const std::function<Stage(const InspectedMatch&)>& set_stage,
                       const std::string& path, const FieldFinder& find) {
    if (!InspectedMatch::is_remote(simulation)) return {};
    try {
        const InspectedMatch match(simulation);
        Stage stage = set_stage(match);
        return {.write = last_write_on(stage, path, find)};
    } catch (const Error& error) {
        return {.obstacle = obstacle_note(error)};
    }
}

}  // namespace

Culprit find_culprit(Simulation& a, Simulation& b, const TickInput& input, const TraceComparison& compare,
                     std::size_t budget_bytes) {
    Culprit culprit;
    if (!InspectedMatch::is_remote(a) || !InspectedMatch::is_remote(b) || !a.abilities().fields ||
        !b.abilities().fields)
        return culprit;
    try {
        const InspectedMatch match_a(a);
        const InspectedMatch match_b(b);
        if (FieldPath("globals.script").members_in(a.schema()).empty()) {
            expect_debuggable(match_a, 'A');
            expect_debuggable(match_b, 'B');
        }
        const StepTrace trace_a = trace_in_clone(match_a, input, budget_bytes);
        if (trace_a.failure()) throw Error(trace_a.failure()->message);
        const StepTrace trace_b = trace_in_clone(match_b, input, budget_bytes);
        if (trace_b.failure()) throw Error(trace_b.failure()->message);
        const std::optional<StepDifference> step = compare(trace_a, trace_b);
        if (!step || !step->fields || step->fields->same()) return culprit;
        Stage stage_a(match_a, input, step->span_a);
        Stage stage_b(match_b, input, step->span_b);
        search_stages({&stage_a, &stage_b}, culprit);
    } catch (const Error& error) {
        culprit.obstacle = obstacle_note(error);
    }
    return culprit;
}

Culprit find_last_write(Simulation& simulation, const TickInput& input, const std::string& path,
                        const FieldFinder& find) {
    return watch_one_side(
        simulation, [&](const InspectedMatch& match) { return Stage(match, input, whole_step); }, path, find);
}

Culprit find_last_write(Simulation& simulation, const std::function<void()>& action,
                        const std::string& path) {
    return watch_one_side(simulation, [&](const InspectedMatch& match) { return Stage(match, action); }, path,
                          {});
}

void give_to_side_b(Culprit& culprit) {
    if (culprit.obstacle) culprit.obstacle->side = 'B';
    if (!culprit.write) return;
    std::swap(culprit.write->a, culprit.write->b);
    std::swap(culprit.write->stack_a, culprit.write->stack_b);
}

}  // namespace lockstep::detail
