#include "testing/build.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::cli {
namespace {

pid_t start_build(const std::string& command) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    // This tool ignores these, and a build's pipelines must not.
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&signals, signal);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    std::array<std::string, 3> words{"sh", "-c", command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t id = 0;
    const int error = posix_spawn(&id, "/bin/sh", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw Error(std::string("cannot start /bin/sh: ") + std::strerror(error));
    return id;
}

}  // namespace

bool run_build(Console& console, const std::string& command) {
    const pid_t id = start_build(command);
    int status = 0;
    for (pid_t ended = 0; ended != id; ended = waitpid(id, &status, WNOHANG)) {
        if (ended < 0 && errno != EINTR)
            throw Error(std::string("cannot wait for the build: ") + std::strerror(errno));
        if (console.environment().interrupted()) kill(id, SIGTERM);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    console.check_interrupt();
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace lockstep::cli
