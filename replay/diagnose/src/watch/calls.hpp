#pragma once

/// Compares what the debugger's `follow` saw of one call in two builds.

#include "watch/debugger.hpp"

namespace lockstep::detail {

struct CallComparison {
    enum class Verdict {
        found,
        /// The line is the same in both and reads memory, where a caller may have left the difference.
        found_in_memory,
        /// Nothing differs before the write, which is then the origin.
        only_the_write,
        /// The arguments differ, or nothing does.
        further_out,
        /// The debugger ran out of steps.
        cut_short,
    };

    Verdict verdict = Verdict::further_out;
    std::optional<WriteOrigin> origin;
};

CallComparison compare_calls(const Debugger::Json& a, const Debugger::Json& b, const FieldWrite& write);

}  // namespace lockstep::detail
