#include "watch/origin.hpp"

#include "watch/calls.hpp"

namespace lockstep::detail {
namespace {

/// Each costs a run of both sides, line by line.
constexpr std::size_t most_followed_levels = 8;

Debugger::Json frames_json(std::span<const StackFrame> stack) {
    Debugger::Json frames = Debugger::Json::array();
    for (const StackFrame& frame : stack) {
        frames.push_back({{"file", frame.file},
                          {"line", frame.line},
                          {"function", frame.function},
                          {"function_line", frame.function_line}});
    }
    return frames;
}

Debugger::Json target_json(const std::optional<SeenWrite>& write) {
    if (!write) return nullptr;
    return {
        {"address", write->location.address}, {"size", write->location.size}, {"ordinal", write->ordinal}};
}

}  // namespace

// One side's stack names the calls to follow, innermost first. The other side has made the same call only if
// it has entered that function and its callers as often. If not, or if the arguments differ, the builds have
// parted before it, and the caller is next.
void find_origin(const Both<Stage*>& stages, const Both<std::optional<SeenWrite>>& writes, Culprit& culprit) {
    for (const std::optional<SeenWrite>& write : writes) {
        if (write && !write->unoptimised) return;
        if (write && !*write->unoptimised) throw obstacle(NoteKind::unoptimised_needed);
    }
    const std::size_t lead = writes[1] ? 1 : 0;
    const Stack& stack = writes[lead].value().stack;
    stages[lead]->start("census", {{"stack", frames_json(stack)}, {"target", target_json(writes[lead])}});
    const Debugger::Json calls = stages[lead]->finish().at("calls");

    // `culprit.origin` holds the best answer so far.
    bool is_last_level = false;
    bool cut_short = false;
    for (std::size_t level = 0; level < std::min({calls.size(), stack.size(), most_followed_levels});
         ++level) {
        if (calls[level].empty()) continue;
        const Debugger::Json outer = frames_json(std::span(stack).subspan(level));
        for (const std::size_t side : {0U, 1U})
            stages[side]->start("follow", {{"stack", outer},
                                           {"inner", frames_json(std::span(stack).first(level))},
                                           {"call", calls[level]},
                                           {"target", target_json(writes[side])}});
        const Debugger::Json a = stages[0]->finish();
        const Debugger::Json b = stages[1]->finish();
        if (a.contains("optimised") || b.contains("optimised")) {
            if (culprit.origin) break;
            throw obstacle(NoteKind::unoptimised_needed);
        }
        if (a.at("call").is_null() || b.at("call").is_null()) continue;
        const CallComparison found = compare_calls(a, b, culprit.write.value());
        cut_short = found.verdict == CallComparison::Verdict::cut_short;
        if (found.verdict == CallComparison::Verdict::found ||
            found.verdict == CallComparison::Verdict::found_in_memory) {
            culprit.origin = found.origin;
            if (found.verdict == CallComparison::Verdict::found) return;
            is_last_level = false;
        } else if (is_last_level || cut_short) {
            break;
        } else if (found.verdict == CallComparison::Verdict::only_the_write && !culprit.origin) {
            // The line may only have read what a caller's earlier work left in memory, so one more level is
            // tried.
            culprit.origin = found.origin;
            is_last_level = true;
        }
    }
    if (!culprit.origin)
        throw obstacle(NoteKind::origin_not_found, 'A',
                       cut_short ? "it ran out of its budget of lines"
                                 : "the cause lies outside the writing function and its callers");
}

}  // namespace lockstep::detail
