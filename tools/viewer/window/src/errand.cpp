#include "errand.hpp"

#include <array>

#include <lockstep/platform/command_line.hpp>

namespace lockstep::viewer {

Errand::Errand(std::string title, std::deque<std::vector<std::string>> commands)
    : title_(std::move(title)), commands_(std::move(commands)) {
    start_next();
}

Errand::~Errand() {
    if (process_) process_->succeeds([] { return false; });
}

void Errand::start_next() {
    process_.reset();
    if (commands_.empty() || failed_) return;
    process_ = std::make_unique<platform::Process>(platform::command_line(commands_.front()),
                                                   platform::Process::Wiring::piped_with_errors);
    commands_.pop_front();
}

void Errand::poll() {
    constexpr std::size_t most_output_bytes = 64'000;
    if (!process_) return;
    const bool exited = process_->has_exited();
    std::array<std::uint8_t, 16384> said{};
    const std::size_t count = process_->read(said).value_or(0);
    if (output_.size() < most_output_bytes) output_.append(said.begin(), said.begin() + count);
    if (!exited || count != 0) return;
    failed_ = !process_->succeeds([] { return true; });
    start_next();
}

void Errand::finish(const std::function<bool()>& interrupted) {
    for (; process_ && !interrupted(); poll()) process_->wait(false, std::chrono::milliseconds(50));
}

}  // namespace lockstep::viewer
