#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::platform {

/// Holds the password of a network match, so no child inherits it.
inline constexpr const char* password_variable = "LOCKSTEP_PASSWORD";

/// A child process. No call but `succeeds` blocks for longer than it is told to. It leads a process group of
/// its own, or on Windows a job, so that whatever it starts ends with it, unless it needs the terminal.
class Process {
public:
    enum class Wiring {
        /// Its standard input and output are pipes.
        piped,
        /// The same, and its errors come with its output.
        piped_with_errors,
        /// It keeps the terminal and Ctrl-C, finds the pipes through `descriptors_variable`, and is never
        /// killed.
        debugger,
        /// It has no pipes. It prints to our standard error, and may ask for a password on the terminal.
        bystander,
    };

    /// See command_line.hpp. Throws `Error` if it cannot start. `early_changes` is the value of
    /// `early_changes_variable` for it, on the systems that have any.
    Process(const std::string& command, Wiring wiring, const std::string& early_changes = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Writes what fits, and returns how much that was.
    std::size_t write(ByteView bytes);
    /// Reads what has come, and returns how much that was; nothing once the child has closed its end.
    std::optional<std::size_t> read(std::span<std::uint8_t> buffer);
    /// Returns early if there is something to read or, when `writing`, room to write.
    void wait(bool writing, std::chrono::milliseconds most);
    bool has_exited() const;

    struct Ending {
        /// Such as "it exited with status 3".
        std::string text;
        /// Such as "signal 9 (Killed)", also if a shell reported it, or Windows' exception. Empty if there
        /// was none.
        std::string signal;
    };

    /// Hangs up, kills it after `patience`, and says how it ended if it did so itself.
    std::optional<Ending> stop(std::chrono::milliseconds patience);

    /// Hangs up, and waits for as long as it takes. `meanwhile` is called often; once that returns false, the
    /// process is asked to end, and killed if it has not done so in a few seconds.
    bool succeeds(const std::function<bool()>& meanwhile);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::platform
