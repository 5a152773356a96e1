#include <string>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/threads/pool.hpp>

namespace lockstep {

struct ThreadPool::Workers {
    explicit Workers(std::uint32_t threads) : arena(static_cast<int>(threads)) {}

    // oneTBB stops at the core count unless told otherwise, and obeys the lowest of all living limits. So
    // every pool asks for the same one, and its arena does the limiting.
    tbb::global_control limit{tbb::global_control::max_allowed_parallelism, max_threads};
    tbb::task_arena arena;
};

ThreadPool::ThreadPool(std::uint32_t threads) {
    if (threads < 1 || threads > max_threads) {
        throw Error("a thread pool needs from 1 to " + std::to_string(max_threads) + " threads, not " +
                    std::to_string(threads));
    }
    workers_ = std::make_unique<Workers>(threads);
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::uint32_t count, ChunkTask task) {
    workers_->arena.execute(
        [&] { tbb::parallel_for(std::uint32_t{0}, count, task, tbb::simple_partitioner()); });
}

Game with_executor(Game game, std::shared_ptr<Executor> executor) {
    game.create = [create = std::move(game.create), lent = std::move(executor)](const Setup& setup) {
        std::unique_ptr<Simulation> match = create(setup);
        match->set_executor(lent.get());
        return match;
    };
    return game;
}

}  // namespace lockstep
