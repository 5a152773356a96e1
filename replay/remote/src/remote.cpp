#include <mutex>

#include <fmt/format.h>

#include <lockstep/replay/remote.hpp>

#include "remote_simulation.hpp"

namespace lockstep {
namespace {

/// Gives each match of one command its process.
class Launcher {
public:
    Launcher(std::string command, RemoteOptions options)
        : command_(std::move(command)),
          options_(std::move(options)),
          kept_(std::make_shared<detail::Link>(command_, options_)),
          info_(kept_->info()) {}

    const GameInfo& info() const { return info_; }

    std::unique_ptr<Simulation> create(const Setup& setup) {
        auto match = std::make_unique<detail::RemoteSimulation>(free_link(), setup, options_.disturbance);
        if (options_.threading != Threading{}) match->lend_threads(options_.threading);
        return match;
    }

private:
    std::shared_ptr<detail::Link> free_link() {
        const std::scoped_lock lock(mutex_);
        if (kept_.use_count() != 1 || !kept_->idle()) {
            kept_ = std::make_shared<detail::Link>(command_, options_);
            if (kept_->info() != info_) {
                kept_.reset();
                throw Error(
                    fmt::format("the command '{}' now serves another game or build than at first; run "
                                "this again",
                                command_));
            }
        }
        return options_.reuse_process ? kept_ : std::exchange(kept_, nullptr);
    }

    std::string command_;
    RemoteOptions options_;
    std::mutex mutex_;
    std::shared_ptr<detail::Link> kept_;
    GameInfo info_;
};

}  // namespace

Game remote_game(std::string command, RemoteOptions options) {
    auto launcher = std::make_shared<Launcher>(std::move(command), std::move(options));
    return {launcher->info(), [launcher](const Setup& setup) { return launcher->create(setup); }};
}

}  // namespace lockstep
