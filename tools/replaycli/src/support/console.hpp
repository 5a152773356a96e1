#pragma once

#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

#include <lockstep/cli/run.hpp>
#include <lockstep/sim/base/error.hpp>

#include "report/json.hpp"

namespace spdlog {
class logger;
}

namespace lockstep::cli {

/// The results could not be written. It is no `Error`, so a command that goes on after a bad file still ends.
class OutputError : public std::runtime_error {
public:
    explicit OutputError(const std::string& cause)
        : std::runtime_error("cannot write to standard output: " + cause) {}
};

/// All that a command says. Each text becomes one line and passes through `printable`.
class Console {
public:
    explicit Console(const Environment& environment);

    const Environment& environment() const { return environment_; }

    /// A line of results.
    void print(std::string_view line);
    /// An indented line with a label and a value. An empty value prints nothing.
    void print_row(std::string_view label, const std::string& value);
    /// A line of results for programs.
    void print_json(const Json& object);
    /// For results in a format of their own, which must already be safe to show.
    std::ostream& out() { return environment_.out; }
    /// Throws `OutputError` if any result so far was lost.
    void flush();

    void error(std::string_view message);
    void warn(std::string_view message);
    /// As `warn`, unless it was said before.
    void warn_once(const std::string& message) {
        if (warned_.insert(message).second) warn(message);
    }
    /// A log line, which `be_quiet` silences.
    void note(std::string_view message);
    /// Shows `line` on the terminal until the next one, or until anything else is said. Empty takes it away.
    void show_status(const std::string& line);
    void be_quiet() { quiet_ = true; }

    /// Throws `Cancelled` if the user wants the work cancelled.
    void check_interrupt() const {
        if (environment_.interrupted()) throw Cancelled();
    }

private:
    const Environment& environment_;
    std::shared_ptr<spdlog::logger> logger_;
    std::set<std::string> warned_;
    bool quiet_ = false;
    std::size_t status_width_ = 0;
};

}  // namespace lockstep::cli
