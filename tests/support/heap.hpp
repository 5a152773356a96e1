#pragma once

#include <cstddef>

namespace lockstep::test {

/// Counts what `operator new` hands out from its construction on. Link `lockstep_test_heap`.
class HeapWatch {
public:
#ifdef __SANITIZE_ADDRESS__
    /// Replacing `operator new` would blind the sanitizer.
    static constexpr bool available = false;
#else
    static constexpr bool available = true;
#endif

    HeapWatch();

    std::size_t allocations() const;
    /// The most that was live at once, above what was live at the start. Only the newest watch knows it.
    std::size_t peak_bytes() const;

private:
    std::size_t first_allocation_;
    std::size_t first_bytes_;
};

}  // namespace lockstep::test
