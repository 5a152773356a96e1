#include "testing/build.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <spawn.h>
#include <unistd.h>

#include <lockstep/sim/base/error.hpp>

#include "frame/wait.hpp"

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
    // A group of its own lets all of the build be stopped, but could not ask for a password. On a terminal,
    // Ctrl-C reaches all of it anyway.
    const int grouping = isatty(STDIN_FILENO) != 0 ? 0 : POSIX_SPAWN_SETPGROUP;
    posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGDEF | grouping));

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
    return wait_for_success(console, start_build(command), SIGTERM);
}

}  // namespace lockstep::cli
