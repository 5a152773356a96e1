#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/environment.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
#include <boost/process/v1/search_path.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/environment.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#endif
#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/platform/served_streams.hpp>
#include <lockstep/platform/surroundings.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::platform {
#if BOOST_VERSION >= 108600
namespace bp = boost::process::v1;
#else
namespace bp = boost::process;
#endif
using Clock = std::chrono::steady_clock;

/// A pipe that no other program inherits. The library's own would leak into later children, which would then
/// hold it open.
class Pipe {
public:
    Pipe() {
        // Above the descriptors that a child is given, so that giving it one cannot close another.
        constexpr int first_private = 10;
        if (std::array<int, 2> ends{}; pipe(ends.data()) == 0) {
            reader = fcntl(ends[0], F_DUPFD_CLOEXEC, first_private);
            writer = fcntl(ends[1], F_DUPFD_CLOEXEC, first_private);
            for (const int end : ends) ::close(end);
        }
        if (reader >= 0 && writer >= 0) return;
        const std::string cause = std::strerror(errno);
        close(reader);
        throw Error("cannot make a pipe: " + cause);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close(reader);
        close(writer);
    }

    static void close(int& end) {
        if (end >= 0) ::close(std::exchange(end, -1));
    }

    int reader = -1;
    int writer = -1;
};

namespace {

Process::Ending ending_of(int status) {
    const auto by_signal = [](const std::string& lead, int signal) {
        const std::string name = "signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
        return Process::Ending{lead + name, name};
    };
    if (WIFSIGNALED(status)) return by_signal("it was killed by ", WTERMSIG(status));
    const int code = WEXITSTATUS(status);
    const std::string exited = "it exited with status " + std::to_string(code);
    if (code > 128 && code < 128 + 32) return by_signal(exited + ", a shell's word for ", code - 128);
    return {exited, {}};
}

}  // namespace

Shell users_shell() { return Shell::sh; }

std::string find_program(const std::string& name) { return bp::search_path(name).string(); }

struct Process::State {
    /// Runs in the child, between `vfork` and `exec`, so it may make only system calls.
    void prepare_child() const {
        if (leads_group) setpgid(0, 0);
        // The tool ignores the first two, and a child's pipelines must not.
        for (const int signal : {SIGPIPE, SIGXFSZ, SIGINT}) std::signal(signal, SIG_DFL);
        if (wiring == Wiring::bystander) {
            dup2(STDERR_FILENO, STDOUT_FILENO);
            return;
        }
        dup2(input.reader, wiring == Wiring::debugger ? 3 : STDIN_FILENO);
        dup2(output.writer, wiring == Wiring::debugger ? 4 : STDOUT_FILENO);
        if (wiring == Wiring::piped_with_errors) dup2(output.writer, STDERR_FILENO);
    }

    void signal(int number) const { kill(leads_group ? -child.id() : child.id(), number); }

    /// Waits for the end, and returns the status.
    int reap() {
        Pipe::close(output.reader);
        std::error_code ignored;
        child.wait(ignored);
        reaped = true;
        if (wiring == Wiring::debugger) std::signal(SIGINT, interrupt_handler);
        return child.native_exit_code();
    }

    Wiring wiring = Wiring::piped;
    bool leads_group = true;
    /// While we hold its reading end too, a write to a dead child raises no SIGPIPE.
    Pipe input;
    Pipe output;
    bp::child child;
    bool reaped = false;
    void (*interrupt_handler)(int) = nullptr;
};

Process::Process(const std::string& command, Wiring wiring, const std::string& early_changes) {
    // Not every system can make a pipe that is private from the first moment.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    state_ = std::make_unique<State>();
    State& state = *state_;
    state.wiring = wiring;
    // Only the terminal's own group can read from it. Ctrl-C then reaches all of that group anyway.
    state.leads_group =
        wiring != Wiring::debugger && (wiring != Wiring::bystander || isatty(STDIN_FILENO) == 0);

    bp::environment environment = boost::this_process::environment();
    environment.erase(descriptors_variable);
    environment.erase(password_variable);
    if (!early_changes.empty()) environment.set(early_changes_variable, early_changes);
    // The subscript of Boost 1.74 reads past the end of shorter variables.
    if (wiring == Wiring::debugger) environment.set(descriptors_variable, "3,4");

    // A plain fork would copy the page tables of a large tool for each of thousands of matches.
    std::error_code error;
    state.child = bp::child(
        bp::exe = "/bin/sh", bp::args = std::vector<std::string>{"-c", command}, environment,
        bp::posix::use_vfork, bp::extend::on_exec_setup = [&state](auto&) { state.prepare_child(); }, error);
    if (error) throw Error("cannot start /bin/sh: " + error.message());

    Pipe::close(state.output.writer);
    fcntl(state.input.writer, F_SETFL, O_NONBLOCK);
    fcntl(state.output.reader, F_SETFL, O_NONBLOCK);
    // As under system(), Ctrl-C is meant for the debugger.
    if (wiring == Wiring::debugger) state.interrupt_handler = std::signal(SIGINT, SIG_IGN);
}

Process::~Process() { stop(std::chrono::seconds(1)); }

std::size_t Process::write(ByteView bytes) {
    const ssize_t count = bytes.empty() ? 0 : ::write(state_->input.writer, bytes.data(), bytes.size());
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

std::optional<std::size_t> Process::read(std::span<std::uint8_t> buffer) {
    const ssize_t count = ::read(state_->output.reader, buffer.data(), buffer.size());
    if (count > 0) return static_cast<std::size_t>(count);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
    return std::nullopt;
}

void Process::wait(bool writing, std::chrono::milliseconds most) {
    std::array<pollfd, 2> ends{{{state_->output.reader, POLLIN, 0}, {state_->input.writer, POLLOUT, 0}}};
    poll(ends.data(), writing ? 2 : 1, static_cast<int>(most.count()));
}

// The library's own test would reap it, and its id could then pass to another process before its group is
// killed.
bool Process::has_exited() const {
    siginfo_t info{};
    return state_->reaped ||
           waitid(P_PID, static_cast<id_t>(state_->child.id()), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

std::optional<Process::Ending> Process::stop(std::chrono::milliseconds patience) {
    if (state_->reaped) return std::nullopt;
    Pipe::close(state_->input.writer);
    bool by_itself = true;
    if (state_->wiring != Wiring::debugger) {
        const Clock::time_point deadline = Clock::now() + patience;
        // A game ends within a millisecond of the hang-up, and a fuzzer waits for thousands of them.
        while (!has_exited() && Clock::now() < deadline)
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        by_itself = has_exited();
        state_->signal(SIGKILL);
    }
    const int status = state_->reap();
    return by_itself ? std::optional(ending_of(status)) : std::nullopt;
}

bool Process::succeeds(const std::function<bool()>& meanwhile) {
    // Enough for a compiler to remove its half-written files, and less than the tool itself has after a
    // signal.
    constexpr std::chrono::seconds patience(3);
    Pipe::close(state_->input.writer);
    std::optional<Clock::time_point> deadline;
    while (!has_exited()) {
        if (!deadline && !meanwhile()) {
            state_->signal(SIGTERM);
            deadline = Clock::now() + patience;
        }
        if (deadline && Clock::now() > *deadline) state_->signal(SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    meanwhile();
    return state_->reap() == 0;
}

}  // namespace lockstep::platform
