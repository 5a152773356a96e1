#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <optional>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/progress.hpp>

namespace lockstep::editor {

/// One piece of work at a time on another thread.
template <class Result>
class Background {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() { abandon(); }

    bool busy() const { return future_.valid(); }

    /// Only while not busy. `work` gets a `Progress`, which throws once the work is abandoned.
    template <class Work>
    void start(Work work) {
        abandoned_ = false;
        future_ = std::async(std::launch::async, std::move(work), Progress([this](auto, auto) {
                                 if (abandoned_) throw Error("abandoned");
                             }));
    }

    /// Asks the work to stop. Nothing comes of it.
    void abandon() { abandoned_ = true; }

    /// The result, once. Throws what the work threw.
    std::optional<Result> take() {
        if (!busy() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
        std::future<Result> done = std::move(future_);
        if (abandoned_) return {};
        return done.get();
    }

private:
    std::atomic<bool> abandoned_ = false;
    /// Last, since destroying it waits for the thread.
    std::future<Result> future_;
};

}  // namespace lockstep::editor
