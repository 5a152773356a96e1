#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include <sys/types.h>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::detail {

/// An open descriptor that no other program inherits.
class PipeEnd {
public:
    PipeEnd() = default;
    PipeEnd(const PipeEnd&) = delete;
    PipeEnd& operator=(const PipeEnd&) = delete;
    ~PipeEnd() { close(); }

    static void connect(PipeEnd& reader, PipeEnd& writer);
    int number() const { return number_; }
    void close();

private:
    int number_ = -1;
};

/// A shell command with a pipe in each direction. No call blocks for longer than it is told to.
class Child {
public:
    /// The command gets a process group of its own, unless it is a debugger, which needs the terminal.
    Child(const std::string& command, bool debugger);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { stop(std::chrono::seconds(1)); }

    /// Writes what fits, and returns how much that was.
    std::size_t write(ByteView bytes);
    /// Reads what has come, and returns how much that was; nothing once the child has closed its end.
    std::optional<std::size_t> read(std::span<std::uint8_t> buffer);
    /// Returns early if there is something to read or, when `writing`, room to write.
    void wait(bool writing, std::chrono::milliseconds most);

    bool has_exited() const;
    /// Hangs up, kills the process group after `patience`, and says how the command ended if it did so
    /// itself.
    std::optional<std::string> stop(std::chrono::milliseconds patience);

private:
    void spawn(const std::string& command, const PipeEnd& output);

    bool debugger_;
    PipeEnd requests_;
    /// While this is open too, a write to a dead child raises no SIGPIPE.
    PipeEnd childs_input_;
    PipeEnd replies_;
    pid_t id_ = 0;
    void (*interrupt_handler_)(int) = nullptr;
};

}  // namespace lockstep::detail
