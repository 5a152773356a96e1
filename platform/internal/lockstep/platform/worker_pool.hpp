#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <lockstep/sim/base/progress.hpp>

namespace lockstep::platform {

/// What to do with each of a list of tasks.
struct TaskHandlers {
    /// Called on any thread. It should call `progress` often, which throws once the work is cancelled.
    std::function<void(std::size_t task, const Progress& progress)> run;
    /// Called on the caller's thread in the order of the list, as soon as the task and all before it have
    /// run.
    std::function<void(std::size_t task)> finished;
    /// Called on the caller's thread, in ticks of all tasks.
    Progress progress;
};

/// Runs one task for each entry of `ticks`, `jobs` at a time and the longest first. An exception from any
/// handler cancels the rest, and is thrown once every thread has ended.
void run_tasks(const std::vector<std::uint64_t>& ticks, std::uint32_t jobs, const TaskHandlers& handlers);

}  // namespace lockstep::platform
