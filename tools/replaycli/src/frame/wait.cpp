#include "frame/wait.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::cli {

bool wait_for_success(const Console& console, pid_t child, int stop_signal) {
    const pid_t stopped = getpgid(child) == child ? -child : child;
    constexpr std::chrono::seconds patience(3);
    std::optional<std::chrono::steady_clock::time_point> deadline;
    int status = 0;
    for (pid_t ended = 0; ended != child; ended = waitpid(child, &status, WNOHANG)) {
        if (ended < 0 && errno != EINTR)
            throw Error(std::string("cannot wait for a process: ") + std::strerror(errno));
        const auto now = std::chrono::steady_clock::now();
        if (!deadline && console.environment().interrupted()) {
            kill(stopped, stop_signal);
            deadline = now + patience;
        }
        if (deadline && now > *deadline) kill(stopped, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    console.check_interrupt();
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace lockstep::cli
