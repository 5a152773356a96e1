#include <fmt/format.h>

#include <lockstep/replay/bisect/draws.hpp>
#include <lockstep/replay/bisect/write.hpp>

namespace lockstep {
namespace {

std::string frame_place(const StackFrame& frame) { return to_text(SourcePlace{frame.file, frame.line}); }

std::string parting_text(const WriteOrigin& origin) {
    const std::string values = fmt::format("{} in A and {} in B", origin.a, origin.b);
    switch (origin.kind) {
        case WriteOrigin::Kind::value:
            return fmt::format("`{}` is {}", origin.variable, values);
        case WriteOrigin::Kind::argument:
            return fmt::format("the argument `{}` of {} is {}", origin.variable, origin.callee, values);
        case WriteOrigin::Kind::result:
            return fmt::format(
                "{} is {}", origin.variable.empty() ? "the result" : "the result's `" + origin.variable + "`",
                values);
        case WriteOrigin::Kind::unset:
            return fmt::format("`{}` was never set, and is {}", origin.variable, values);
        case WriteOrigin::Kind::branch:
            break;
    }
    if (origin.a.empty() || origin.b.empty())
        return fmt::format("only {} {}", origin.a.empty() ? 'B' : 'A', origin.a + origin.b);
    return fmt::format("A {}, and B {}", origin.a, origin.b);
}

}  // namespace

std::string to_text(const Stack& stack, std::size_t callers) {
    if (stack.empty()) return {};
    std::string text = frame_place(stack[0]) + (stack[0].function.empty() ? "" : " in " + stack[0].function);
    for (std::size_t i = 1; i < stack.size() && i <= callers; ++i)
        text += fmt::format(", from {} ({})", stack[i].function, frame_place(stack[i]));
    return text;
}

std::string to_text(const WriteOrigin& origin) {
    const bool moved = origin.line_in_a != origin.frame.line;
    return fmt::format("the builds part at {}{}: {}", to_text(Stack{origin.frame}),
                       moved ? fmt::format(" (line {} in A)", origin.line_in_a) : "", parting_text(origin));
}

std::vector<std::string> write_lines(const FieldWrite& write) {
    const std::string a = to_text(write.stack_a);
    const std::string b = to_text(write.stack_b);
    const char only = a.empty() ? 'B' : 'A';
    if (!write.compared) return {fmt::format("{} last wrote {} at {}", only, write.path, a + b)};
    if (a.empty() || b.empty()) return {fmt::format("only {} writes {} at {}", only, write.path, a + b)};
    if (a == b) return {fmt::format("{} is written at {}", write.path, a)};
    return {fmt::format("A writes {} at {}", write.path, a), fmt::format("B writes {} at {}", write.path, b)};
}

}  // namespace lockstep
