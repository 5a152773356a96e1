#pragma once

/// What a debugger finds out about a field. See docs/reference/guilty-line.md.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

struct StackFrame {
    std::string file;
    std::uint32_t line = 0;
    /// Without its scope and parameters. Empty for a script.
    std::string function;
    /// Where that function starts.
    std::uint32_t function_line = 0;
    /// Such as `GNU` or `clang`.
    std::string compiler;
};

/// The game's own frames, innermost first. Those of Lockstep and of libraries are left out.
using Stack = std::vector<StackFrame>;

/// The first write to a field whose value differs, or that only one side makes.
struct FieldWrite {
    /// From the top of the state.
    std::string path;
    /// The value that each side wrote. Nothing if it made no such write, or wrote a pointer or a length.
    std::optional<std::string> a;
    std::optional<std::string> b;
    /// Empty if that side made no such write. One of them is not.
    Stack stack_a;
    Stack stack_b;
    /// False if only one side could run. This is then its last write to the field in that step.
    bool compared = true;

    /// B's if it has one, since that is usually the newer build.
    const Stack& stack() const { return stack_b.empty() ? stack_a : stack_b; }
};

/// The first line on the way to a write at which two unoptimised builds do something different.
struct WriteOrigin {
    enum class Kind : std::uint8_t {
        /// `variable` is given other values.
        value,
        /// The same for an argument of the function `callee`.
        argument,
        /// The function returns other values.
        result,
        /// `variable` is used, and was never given a value.
        unset,
        /// The builds go on to other lines, which `a` and `b` name if they are known.
        branch,
    };

    Kind kind = Kind::value;
    /// In B.
    StackFrame frame;
    /// The same line in A, where it may have moved.
    std::uint32_t line_in_a = 0;
    std::string variable;
    std::string callee;
    std::string a;
    std::string b;
};

/// Such as "missile.c:902 in spawn_missile, from attack (enemy.c:741)", with up to `callers` callers.
std::string to_text(const Stack& stack, std::size_t callers = 3);

/// Such as "the builds part at geometry.c:52 in rough_distance: `cut` is 20 in A and 10 in B".
std::string to_text(const WriteOrigin& origin);

/// A line such as "written at missile.c:902 in spawn_missile", or one for each side if their places differ.
std::vector<std::string> write_lines(const FieldWrite& write);

}  // namespace lockstep
