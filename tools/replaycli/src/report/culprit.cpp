#include "report/culprit.hpp"

#include <array>

namespace lockstep::cli {
namespace {

Json frame_json(const StackFrame& frame) {
    Json object = Json::object();
    object.set("file", frame.file).set("line", frame.line).set("function", text_or_null(frame.function));
    return object;
}

}  // namespace

std::string system_text(const std::string& system, const SourcePlace& place) {
    return (system.empty() ? "" : ", in system `" + system + "`") +
           (place.file.empty() ? "" : " (" + to_text(place) + ")");
}

std::vector<std::string> culprit_lines(const Culprit& culprit) {
    std::vector<std::string> lines;
    if (culprit.write) lines = write_lines(*culprit.write);
    if (culprit.origin) lines.push_back(to_text(*culprit.origin));
    return lines;
}

std::vector<std::string> stack_lines(const Stack& stack) {
    // The JSON report has them all.
    constexpr std::size_t most_shown_frames = 12;
    std::vector<std::string> lines;
    for (const StackFrame& frame : stack) {
        if (lines.size() == most_shown_frames) {
            lines.emplace_back("and more");
            break;
        }
        lines.push_back((lines.empty() ? "at " : "from ") + to_text(Stack{frame}));
    }
    return lines;
}

Json stack_json(const Stack& stack) {
    Json frames = Json::array();
    for (const StackFrame& frame : stack) frames.push(frame_json(frame));
    return frames;
}

void set_culprit(Json& object, const Culprit& culprit) {
    constexpr std::array origin_kinds{"value", "argument", "result", "unset", "branch"};
    object.set("write", Json()).set("origin", Json());
    if (const std::optional<FieldWrite>& write = culprit.write) {
        Json json = frame_json(write->stack().front());
        json.set("path", write->path).set("a", write->a).set("b", write->b).set("compared", write->compared);
        object.set(
            "write",
            json.set("stack_a", stack_json(write->stack_a)).set("stack_b", stack_json(write->stack_b)));
    }
    if (const std::optional<WriteOrigin>& origin = culprit.origin) {
        Json json = frame_json(origin->frame);
        json.set("line_in_a", origin->line_in_a)
            .set("kind", origin_kinds.at(static_cast<std::size_t>(origin->kind)));
        json.set("variable", text_or_null(origin->variable));
        object.set("origin", json.set("a", text_or_null(origin->a)).set("b", text_or_null(origin->b)));
    }
}

}  // namespace lockstep::cli
