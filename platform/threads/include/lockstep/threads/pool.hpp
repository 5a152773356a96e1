#pragma once

#include <cstdint>
#include <memory>

#include <lockstep/sim/executor.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep {

/// An executor on oneTBB. Several simulations may share one, also from different threads.
class ThreadPool : public Executor {
public:
    static constexpr std::uint32_t max_threads = 256;

    /// `threads` counts the caller of `run`, and may exceed the number of cores. Throws `Error` unless it is
    /// from 1 to `max_threads`.
    explicit ThreadPool(std::uint32_t threads);
    ~ThreadPool() override;

    void run(std::uint32_t count, ChunkTask task) override;

private:
    struct Workers;
    std::unique_ptr<Workers> workers_;
};

/// `game`, with `executor` lent to each match that it starts. The game and its copies keep the executor
/// alive, so one of them, or the caller's pointer, must last as long as those matches are used.
Game with_executor(Game game, std::shared_ptr<Executor> executor);

}  // namespace lockstep
