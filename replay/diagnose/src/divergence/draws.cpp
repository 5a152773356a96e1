#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <lockstep/replay/bisect/draws.hpp>
#include <lockstep/replay/state/text.hpp>

namespace lockstep {
namespace {

using DrawKind = DrawDifference::Kind;
using DrawRun = std::vector<const TracedDraw*>;

/// Each side's draws from one stream for one entity.
struct DrawRuns {
    DrawRun a;
    DrawRun b;
};

using StreamDraws = std::map<Entity, DrawRuns>;

/// Two builds are seldom made in the same folder.
std::pair<std::string_view, std::uint32_t> line_of(const SourcePlace& place) {
    return {std::string_view(place.file).substr(place.file.find_last_of("/\\") + 1), place.line};
}

/// The draw of `longer` that `shorter` lacks.
const TracedDraw& surplus_draw(const DrawRun& longer, const DrawRun& shorter) {
    std::map<std::pair<std::string_view, std::uint32_t>, std::int64_t> surplus;
    for (const TracedDraw* draw : longer) ++surplus[line_of(draw->place)];
    for (const TracedDraw* draw : shorter) --surplus[line_of(draw->place)];
    const bool same_lines =
        std::all_of(surplus.begin(), surplus.end(), [](const auto& line) { return line.second >= 0; });
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        const TracedDraw& draw = *longer[i];
        // Where an edit has moved the lines, only the results can be matched.
        const bool parts =
            same_lines ? line_of(draw.place) != line_of(shorter[i]->place) && surplus[line_of(draw.place)] > 0
                       : draw.result != shorter[i]->result;
        if (parts) return draw;
    }
    const auto rest = std::find_if(longer.begin() + std::ssize(shorter), longer.end(),
                                   [&](const TracedDraw* draw) { return surplus[line_of(draw->place)] > 0; });
    return rest != longer.end() ? **rest : *longer.back();
}

std::optional<DrawDifference> find_extra_draw(const StreamDraws& stream) {
    std::int64_t total = 0;
    for (const auto& [entity, runs] : stream) total += std::ssize(runs.b) - std::ssize(runs.a);
    for (const auto& [entity, runs] : stream) {
        const std::int64_t more = std::ssize(runs.b) - std::ssize(runs.a);
        if (more == 0 || more * total < 0) continue;
        DrawDifference extra{.count = static_cast<std::uint32_t>(std::abs(total != 0 ? total : more))};
        if (more > 0) extra.b = surplus_draw(runs.b, runs.a);
        if (more < 0) extra.a = surplus_draw(runs.a, runs.b);
        return extra;
    }
    return std::nullopt;
}

bool share_line(const DrawRun& run, std::size_t i) {
    return i + 1 < run.size() && run[i]->place.line != 0 &&
           line_of(run[i]->place) == line_of(run[i + 1]->place);
}

/// Positive if draw `i + 1` is to the right of draw `i`.
std::int64_t column_step(const DrawRun& run, std::size_t i) {
    return std::int64_t{run[i + 1]->place.column} - run[i]->place.column;
}

bool in_opposite_orders(const DrawRuns& runs, std::size_t i) {
    if (i + 1 == runs.a.size()) return false;
    if (share_line(runs.a, i) && share_line(runs.b, i)) {
        const std::int64_t a = column_step(runs.a, i);
        const std::int64_t b = column_step(runs.b, i);
        return a != 0 && b != 0 && (a < 0) != (b < 0);
    }
    return runs.a[i]->place.line != runs.b[i]->place.line &&
           line_of(runs.a[i]->place) == line_of(runs.b[i + 1]->place) &&
           line_of(runs.b[i]->place) == line_of(runs.a[i + 1]->place);
}

bool in_unknown_order(const DrawRuns& runs, std::size_t i) {
    const auto blind = [&](const DrawRun& run) { return run[i]->place.column == 0; };
    const auto may_be_two_calls = [&](const DrawRun& run) {
        return share_line(run, i) && (blind(run) || column_step(run, i) != 0);
    };
    return (blind(runs.a) || blind(runs.b)) && may_be_two_calls(runs.a) && may_be_two_calls(runs.b);
}

/// For runs of equal length.
template <class Test>
std::optional<DrawDifference> find_draw(const StreamDraws& stream, DrawKind kind, Test test) {
    for (const auto& [entity, runs] : stream) {
        for (std::size_t i = 0; i < runs.a.size(); ++i) {
            if (test(runs, i)) return DrawDifference{kind, *runs.a[i], *runs.b[i]};
        }
    }
    return std::nullopt;
}

/// `unmoved` is a file whose lines seem to be the same in both builds. In any other, an edit may have moved
/// them.
std::optional<DrawDifference> compare_stream(const StreamDraws& stream, std::string_view unmoved) {
    const auto other_result = [](const DrawRuns& runs, std::size_t i) {
        return runs.a[i]->result != runs.b[i]->result;
    };
    const auto other_line = [unmoved](const DrawRuns& runs, std::size_t i) {
        const SourcePlace& a = runs.a[i]->place;
        const SourcePlace& b = runs.b[i]->place;
        const bool comparable = line_of(a).first != line_of(b).first || line_of(a).first == unmoved;
        return comparable && a.line != 0 && b.line != 0 && line_of(a) != line_of(b);
    };
    std::optional<DrawDifference> found = find_extra_draw(stream);
    if (!found) found = find_draw(stream, DrawKind::order, in_opposite_orders);
    if (!found) found = find_draw(stream, DrawKind::result, other_result);
    if (!found) found = find_draw(stream, DrawKind::place, other_line);
    return found;
}

std::map<std::string_view, StreamDraws> draws_by_stream(const TracedSystem& a, const TracedSystem& b) {
    std::map<std::string_view, StreamDraws> streams;
    for (const TracedDraw& draw : a.draws) streams[draw.stream][draw.entity].a.push_back(&draw);
    for (const TracedDraw& draw : b.draws) streams[draw.stream][draw.entity].b.push_back(&draw);
    return streams;
}

std::string at_text(const TracedDraw& draw) {
    return draw.place.file.empty() ? "" : ", at " + to_text(draw.place);
}

}  // namespace

std::vector<DrawDifference> compare_draws(const TracedSystem& a, const TracedSystem& b) {
    std::vector<DrawDifference> differences;
    for (const auto& [name, stream] : draws_by_stream(a, b)) {
        if (auto found =
                compare_stream(stream, line_of(a.place) == line_of(b.place) ? line_of(a.place).first : ""))
            differences.push_back(std::move(*found));
    }
    std::stable_sort(differences.begin(), differences.end(),
                     [](const DrawDifference& x, const DrawDifference& y) { return x.kind < y.kind; });
    return differences;
}

std::optional<DrawDifference> possible_order_at(const TracedSystem& a, const TracedSystem& b,
                                                const SourcePlace& place) {
    const auto is_there = [&](const DrawRuns& runs, std::size_t i) {
        return line_of(runs.b[i]->place) == line_of(place) && in_unknown_order(runs, i);
    };
    for (const auto& [name, stream] : draws_by_stream(a, b)) {
        if (find_extra_draw(stream)) continue;
        if (auto found = find_draw(stream, DrawKind::possible_order, is_there)) return found;
    }
    return std::nullopt;
}

std::string to_text(const SourcePlace& place) {
    return place.file.empty() ? "" : fmt::format("{}:{}", line_of(place).first, place.line);
}

std::string to_text(const DrawDifference& difference) {
    const TracedDraw& draw = difference.draw();
    const std::string stream =
        fmt::format("from stream `{}`{}", draw.stream, draw.entity ? " for " + to_text(draw.entity) : "");
    switch (difference.kind) {
        case DrawKind::extra:
            return fmt::format("{} drew {} more {}{}", difference.b ? "B" : "A",
                               difference.count == 1 ? "once" : fmt::format("{} times", difference.count),
                               stream, at_text(draw));
        case DrawKind::order:
            return fmt::format("A and B took two draws {} in opposite orders{}; give each its own statement",
                               stream, at_text(draw));
        case DrawKind::result:
            return fmt::format("A drew {} and B drew {} {}{}", difference.a->result, draw.result, stream,
                               at_text(draw));
        case DrawKind::place:
            return fmt::format("A drew {} at {}, and B at {}", stream, to_text(difference.a->place),
                               to_text(draw.place));
        case DrawKind::possible_order:
            break;
    }
    return fmt::format(
        "one line draws twice {}{}; if that is one expression, compilers may differ in the order", stream,
        at_text(draw));
}

}  // namespace lockstep
