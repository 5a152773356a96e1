#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/platform/process.hpp>

namespace lockstep::viewer {

/// Commands of the tool that run one after the other, each in a process of its own, while the window goes on.
/// The first that fails ends them.
class Errand {
public:
    /// Throws `Error` if the first cannot start.
    Errand(std::string title, std::deque<std::vector<std::string>> commands);
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;
    /// Asks a command that is still running to end, so that it leaves no part of a file.
    ~Errand();

    const std::string& title() const { return title_; }
    /// What they have printed so far.
    const std::string& output() const { return output_; }
    bool done() const { return !process_; }
    bool failed() const { return failed_; }

    /// Takes what has been printed, and starts the next command when that is due. It does not wait.
    void poll();
    /// Waits for them all, unless `interrupted` says to stop.
    void finish(const std::function<bool()>& interrupted);

private:
    void start_next();

    std::string title_;
    std::deque<std::vector<std::string>> commands_;
    std::unique_ptr<platform::Process> process_;
    std::string output_;
    bool failed_ = false;
};

}  // namespace lockstep::viewer
