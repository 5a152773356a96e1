#pragma once

#include <cstdint>
#include <version>

#ifdef __cpp_lib_source_location
#include <source_location>
#endif

#include <lockstep/sim/base/compiler.hpp>

namespace lockstep {

/// A place in the source. As the default of a parameter, `CallSite::here()` is the place of the caller.
struct CallSite {
    const char* file = "";
    std::uint32_t line = 0;
    /// Compilers count columns differently, so compare them only within one build.
    std::uint32_t column = 0;

#ifdef __cpp_lib_source_location
    static constexpr CallSite here(std::source_location place = std::source_location::current()) {
        return {place.file_name(), place.line(), place.column()};
    }
#else
    static constexpr CallSite here(const char* file = LOCKSTEP_CALLER_FILE,
                                   std::uint32_t line = LOCKSTEP_CALLER_LINE,
                                   std::uint32_t column = LOCKSTEP_CALLER_COLUMN) {
        return {file, line, column};
    }
#endif
};

}  // namespace lockstep
