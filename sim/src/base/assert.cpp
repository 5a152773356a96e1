#include <cstdio>
#include <cstdlib>

#include <lockstep/sim/base/assert.hpp>

namespace lockstep::detail {

void assertion_failed(const char* file, int line, std::string_view message) {
    (void)std::fprintf(stderr, "%s:%d: assertion failed: %.*s\n", file, line,
                       static_cast<int>(message.size()), message.data());
    std::abort();
}

}  // namespace lockstep::detail
