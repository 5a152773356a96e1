#include "remote/child.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/serve/protocol.hpp>

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it

namespace lockstep::detail {
namespace {

/// Above the descriptors that a child is given, so that giving it one cannot close another.
constexpr int first_private_descriptor = 10;

std::string ending_text(int status) {
    const auto signal_text = [](int signal) {
        return fmt::format("signal {} ({})", signal, strsignal(signal));
    };
    if (WIFSIGNALED(status)) return "it was killed by " + signal_text(WTERMSIG(status));
    const int code = WEXITSTATUS(status);
    const bool from_shell = code > 128 && code < 128 + 32;
    return fmt::format("it exited with status {}{}", code,
                       from_shell ? ", a shell's word for " + signal_text(code - 128) : "");
}

/// Where `command` is plainly one program, named by its path, that program takes the shell's place. A shell
/// that stayed would print its own line about a crash, and pass the signal on as a mere number.
std::string in_place_of_shell(const std::string& command) {
    const std::string_view program = std::string_view(command).substr(0, command.find_first_of(" \t"));
    const bool plain = program.find('/') != std::string_view::npos &&
                       program.find('=') == std::string_view::npos &&
                       command.find_first_of(";&|()\n") == std::string::npos;
    return plain ? "exec " + command : command;
}

std::vector<char*> environment_without(std::string_view name) {
    const std::string prefix = std::string(name) + '=';
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with(prefix)) variables.push_back(*variable);
    }
    return variables;
}

}  // namespace

void PipeEnd::connect(PipeEnd& reader, PipeEnd& writer) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) {
        reader.number_ = fcntl(ends[0], F_DUPFD_CLOEXEC, first_private_descriptor);
        writer.number_ = fcntl(ends[1], F_DUPFD_CLOEXEC, first_private_descriptor);
        for (const int end : ends) ::close(end);
    }
    if (reader.number_ < 0 || writer.number_ < 0)
        throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
}

void PipeEnd::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Child::Child(const std::string& command, bool debugger) : debugger_(debugger) {
    PipeEnd childs_output;
    PipeEnd::connect(childs_input_, requests_);
    PipeEnd::connect(replies_, childs_output);
    fcntl(requests_.number(), F_SETFL, O_NONBLOCK);
    fcntl(replies_.number(), F_SETFL, O_NONBLOCK);
    spawn(command, childs_output);
    // As under system(), Ctrl-C is meant for the debugger.
    if (debugger_) interrupt_handler_ = std::signal(SIGINT, SIG_IGN);
}

void Child::spawn(const std::string& command, const PipeEnd& output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, childs_input_.number(), debugger_ ? 3 : STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.number(), debugger_ ? 4 : STDOUT_FILENO);
    std::string descriptors = std::string(protocol::descriptors_variable) + "=3,4";
    std::vector<char*> variables = environment_without(protocol::descriptors_variable);
    if (debugger_) variables.push_back(descriptors.data());
    variables.push_back(nullptr);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGPIPE, SIGXFSZ, SIGINT}) sigaddset(&signals, signal);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, static_cast<short>(POSIX_SPAWN_SETSIGDEF | (debugger_ ? 0 : POSIX_SPAWN_SETPGROUP)));

    std::array<std::string, 3> words{"sh", "-c", in_place_of_shell(command)};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    const int error = posix_spawn(&id_, "/bin/sh", &actions, &attributes, arguments.data(), variables.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw Error(fmt::format("cannot start /bin/sh: {}", std::strerror(error)));
}

std::size_t Child::write(ByteView bytes) {
    const ssize_t count = bytes.empty() ? 0 : ::write(requests_.number(), bytes.data(), bytes.size());
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

std::optional<std::size_t> Child::read(std::span<std::uint8_t> buffer) {
    const ssize_t count = ::read(replies_.number(), buffer.data(), buffer.size());
    if (count > 0) return static_cast<std::size_t>(count);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
    return std::nullopt;
}

void Child::wait(bool writing, std::chrono::milliseconds most) {
    std::array<pollfd, 2> ends{{{replies_.number(), POLLIN, 0}, {requests_.number(), POLLOUT, 0}}};
    poll(ends.data(), writing ? 2 : 1, static_cast<int>(most.count()));
}

/// It is left unreaped, so that its id cannot pass to another process before its group is killed.
bool Child::has_exited() const {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::optional<std::string> Child::stop(std::chrono::milliseconds patience) {
    if (id_ == 0) return std::nullopt;
    requests_.close();
    bool by_itself = true;
    if (!debugger_) {
        const auto deadline = std::chrono::steady_clock::now() + patience;
        while (!has_exited() && std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        by_itself = has_exited();
        kill(-id_, SIGKILL);
    }
    replies_.close();
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    if (debugger_) std::signal(SIGINT, interrupt_handler_);
    return by_itself ? std::optional(ending_text(status)) : std::nullopt;
}

}  // namespace lockstep::detail
