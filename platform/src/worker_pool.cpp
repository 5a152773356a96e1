#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>

#include <lockstep/platform/worker_pool.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::platform {
namespace {

class TaskPool {
public:
    TaskPool(const std::vector<std::uint64_t>& ticks, std::uint32_t jobs, const TaskHandlers& handlers)
        : ticks_(ticks),
          handlers_(handlers),
          jobs_(std::max(jobs, 1U)),
          total_(std::accumulate(ticks.begin(), ticks.end(), std::uint64_t{0})),
          order_(ticks.size()),
          ticks_done_(ticks.size()),
          finished_(ticks.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::stable_sort(order_.begin(), order_.end(),
                         [&](std::size_t a, std::size_t b) { return ticks[a] > ticks[b]; });
    }
    TaskPool(const TaskPool&) = delete;
    TaskPool& operator=(const TaskPool&) = delete;

    ~TaskPool() {
        cancelled_ = true;
        for (std::thread& thread : threads_) thread.join();
    }

    void start() {
        const std::size_t count = std::min<std::size_t>(jobs_, ticks_.size());
        threads_.reserve(count);
        while (threads_.size() < count) threads_.emplace_back([this] { work(); });
    }

    /// Waits a moment at most. Throws what any task threw.
    bool has_finished(std::size_t task) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, std::chrono::milliseconds(50), [&] { return finished_[task] || thrown_; });
        if (thrown_) std::rethrow_exception(thrown_);
        return finished_[task];
    }

    void report_progress() const {
        if (!handlers_.progress) return;
        handlers_.progress(std::accumulate(ticks_done_.begin(), ticks_done_.end(), std::uint64_t{0}), total_);
    }

private:
    void work() {
        try {
            for (std::size_t turn = next_++; turn < order_.size() && !cancelled_; turn = next_++)
                run(order_[turn]);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (!thrown_) thrown_ = std::current_exception();
            cancelled_ = true;
            changed_.notify_one();
        }
    }

    void run(std::size_t task) {
        handlers_.run(task, [this, task](std::uint64_t done, std::uint64_t /*total*/) {
            if (cancelled_) throw Cancelled();
            ticks_done_[task].store(std::min(done, ticks_[task]), std::memory_order_relaxed);
        });
        ticks_done_[task] = ticks_[task];
        const std::scoped_lock lock(mutex_);
        finished_[task] = true;
        changed_.notify_one();
    }

    const std::vector<std::uint64_t>& ticks_;
    const TaskHandlers& handlers_;
    std::uint32_t jobs_;
    std::uint64_t total_;
    std::vector<std::size_t> order_;
    std::vector<std::atomic<std::uint64_t>> ticks_done_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<bool> finished_;
    std::exception_ptr thrown_;
    std::vector<std::thread> threads_;
};

}  // namespace

void run_tasks(const std::vector<std::uint64_t>& ticks, std::uint32_t jobs, const TaskHandlers& handlers) {
    TaskPool pool(ticks, jobs, handlers);
    pool.start();
    for (std::size_t task = 0; task < ticks.size(); ++task) {
        while (!pool.has_finished(task)) pool.report_progress();
        pool.report_progress();
        if (handlers.finished) handlers.finished(task);
    }
}

}  // namespace lockstep::platform
