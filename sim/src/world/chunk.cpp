#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/world/chunk.hpp>

namespace lockstep::detail {

void ChunkScheduler::run(std::uint32_t count, ChunkTask task) {
    expect_idle();
    // Every chunk runs even if one throws, and the lowest one's exception is passed on. So a failure is the
    // same with any number of threads.
    failures_.assign(count, nullptr);
    const auto guarded = [&](std::uint32_t chunk) {
        const DefaultFloatMode mode;
        try {
            task(chunk);
        } catch (...) {
            failures_[chunk] = std::current_exception();
        }
    };
    busy_ = true;
    // A witness of draws sees only its own thread.
    const Witness* witness = Witness::current();
    if (executor_ != nullptr && count > 1 && (witness == nullptr || !witness->watches_draws())) {
        executor_->run(count, guarded);
    } else {
        for (std::uint32_t chunk = 0; chunk < count; ++chunk) guarded(chunk);
    }
    busy_ = false;
    for (const std::exception_ptr& failure : failures_) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace lockstep::detail
