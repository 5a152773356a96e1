#pragma once

#include <atomic>
#include <cstdint>

#include <lockstep/sim/executor.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// How a served game runs the chunks of its parallel loops.
struct Threading {
    static constexpr std::uint32_t most_threads = 256;

    /// 0 leaves the game as it is, with any executor of its own.
    std::uint32_t threads = 0;
    /// Starts from the last chunk.
    bool reversed = false;
    /// A traced step does so too, and then reports no draws.
    bool while_tracing = false;

    friend bool operator==(const Threading&, const Threading&) = default;
    LOCKSTEP_FIELDS(threads, reversed, while_tracing)
};

/// An executor that needs no library. It starts its threads anew for each loop, and deals the chunks to them
/// in turn, so even a short loop really runs on several.
class PlainThreads final : public Executor {
public:
    /// `threads` counts the caller of `run`. Throws `Error` unless it is from 1 to `Threading::most_threads`.
    explicit PlainThreads(std::uint32_t threads, bool reversed = false);

    void run(std::uint32_t count, ChunkTask task) override;
    /// How many loops it has run.
    std::uint64_t loops() const { return loops_; }

private:
    std::uint32_t threads_;
    bool reversed_;
    std::atomic<std::uint64_t> loops_ = 0;
};

}  // namespace lockstep
