#pragma once

/// Runs a program's real window on a private X server. Every wait is bounded.

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/temp_dir.hpp"

#define LOCKSTEP_SKIP_WITHOUT_DISPLAY() \
    if (!::lockstep::test::Display::available()) GTEST_SKIP() << "this needs Xvfb and xdotool"

namespace lockstep::test {

/// Asks until the answer is yes, or a minute has passed.
inline bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        poll(nullptr, 0, 20);
    }
    return true;
}

/// A child process, which ends with this object at the latest.
class Program {
public:
    explicit Program(std::vector<std::string> words) {
        std::vector<char*> arguments;
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        const std::string out = files_ / "out";
        const std::string err = files_ / "err";
        id_ = fork();
        if (id_ < 0) throw std::runtime_error("cannot start " + words.front());
        if (id_ > 0) return;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(open(out.c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
        dup2(open(err.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        execvp(arguments[0], arguments.data());
        _exit(127);
    }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() {
        signal(SIGTERM);
        if (wait() >= 0) return;
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    void signal(int number) {
        if (running()) kill(id_, number);
    }
    bool running() {
        int status = 0;
        if (!status_ && waitpid(id_, &status, WNOHANG) == id_)
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        return !status_;
    }
    /// The exit status, 128 plus a fatal signal, or -1 if it is still running.
    int wait() {
        eventually([&] { return !running(); });
        return status_.value_or(-1);
    }
    std::string out() const { return read_file(files_ / "out"); }
    std::string err() const { return read_file(files_ / "err"); }

private:
    TempDir files_;
    pid_t id_ = -1;
    std::optional<int> status_;
};

/// An Xvfb of its own, for one program at a time.
class Display {
public:
    static bool available() {
        return Program({"sh", "-c", "command -v Xvfb && command -v xdotool"}).wait() == 0;
    }

    Display() {
        eventually([&] { return server_.out().ends_with('\n') || !server_.running(); });
        const std::string number = server_.out();
        if (!number.ends_with('\n')) throw std::runtime_error("Xvfb did not start: " + server_.err());
        variable_ = "DISPLAY=:" + number.substr(0, number.size() - 1);
    }

    /// Starts a program with no sound, waits for a window whose title matches `title_pattern`, and gives
    /// that the focus.
    Program& start(std::vector<std::string> words, const std::string& title_pattern) {
        words.insert(words.begin(), {"env", variable_, "ALSOFT_DRIVERS=null", "ALSA_CONFIG_PATH=/dev/null",
                                     "PULSE_SERVER=none"});
        Program& program = program_.emplace(std::move(words));
        turn_to(title_pattern);
        return program;
    }

    /// The same for a later window of the program.
    void turn_to(const std::string& title_pattern) {
        Program& program = program_.value();
        eventually([&] {
            window_ = xdotool({"search", "--onlyvisible", "--name", title_pattern});
            return !window_.empty() || !program.running();
        });
        if (window_.empty()) throw std::runtime_error("no window appeared: " + program.err());
        xdotool({"windowmove", window_, "0", "0", "windowfocus", window_});
    }

    /// Such as {"key", "space"}; the window is at the screen's corner. Returns the first line of output.
    std::string xdotool(std::vector<std::string> words) const {
        // With newer keyboard maps it would add a modifier to F1 to F9, so those go by their key codes.
        for (std::string& word : words) {
            if (word.size() == 2 && word[0] == 'F' && word[1] >= '1' && word[1] <= '9')
                word = std::to_string(67 + word[1] - '1');
        }
        words.insert(words.begin(), {"env", variable_, "xdotool"});
        Program tool(std::move(words));
        tool.wait();
        const std::string out = tool.out();
        return out.substr(0, out.find('\n'));
    }

    /// `DISPLAY=:N`, for `env`.
    const std::string& variable() const { return variable_; }
    const std::string& window() const { return window_; }
    std::string title() const { return xdotool({"getwindowname", window_}); }

    /// False if the program ends or the time runs out first.
    bool wait_for_title(const std::function<bool(const std::string&)>& accept) {
        bool accepted = false;
        eventually([&] {
            accepted = accept(title());
            return accepted || !program_ || !program_->running();
        });
        return accepted;
    }
    bool wait_for_title(const std::string& part) {
        return wait_for_title([&](const std::string& text) { return text.find(part) != std::string::npos; });
    }

private:
    Program server_{
        {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"}};
    std::string variable_;
    std::optional<Program> program_;
    std::string window_;
};

}  // namespace lockstep::test
