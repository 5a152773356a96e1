#pragma once

#include <cstdint>

namespace lockstep {

/// A place in the source. As the default of a parameter, `CallSite::here()` is the place of the caller.
struct CallSite {
    const char* file = "";
    std::uint32_t line = 0;

    // Not every supported standard library has std::source_location.
    static constexpr CallSite here(const char* file = __builtin_FILE(),
                                   std::uint32_t line = __builtin_LINE()) {
        return {file, line};
    }
};

}  // namespace lockstep
