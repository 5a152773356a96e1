#include "problem.hpp"

#include <charconv>

namespace lockstep::editor {

Problem problem_in_file(const std::string& file, std::string_view message) {
    Problem problem{.message = std::string(message), .file = file};
    if (!message.starts_with(file + ':')) return problem;
    const char* next = message.data() + file.size();
    const char* const end = message.data() + message.size();
    for (std::uint32_t* number : {&problem.line, &problem.column}) {
        if (next == end || *next != ':') break;
        const auto [after, error] = std::from_chars(next + 1, end, *number);
        if (error == std::errc()) next = after;
    }
    while (next != end && (*next == ':' || *next == ' ')) ++next;
    problem.message.assign(next, end);
    return problem;
}

}  // namespace lockstep::editor
