#pragma once

#include <cstdint>

namespace lockstep {

/// A reference to a function of a chunk's number. The function must outlive it.
class ChunkTask {
public:
    template <class Function>
    ChunkTask(const Function& function)
        : function_(&function), call_([](const void* target, std::uint32_t chunk) {
              (*static_cast<const Function*>(target))(chunk);
          }) {}

    void operator()(std::uint32_t chunk) const { call_(function_, chunk); }

private:
    const void* function_;
    void (*call_)(const void*, std::uint32_t);
};

/// The host's threads, lent to a simulation. No result may depend on how it runs the chunks.
class Executor {
public:
    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// Calls `task` once for each number below `count`, in any order and on any threads, and returns when all
    /// are done. The task does not throw.
    virtual void run(std::uint32_t count, ChunkTask task) = 0;
};

}  // namespace lockstep
