#include <cstdlib>

#include <lockstep/platform/cloning.hpp>
#include <lockstep/sim/base/error.hpp>

#ifdef __linux__

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <string>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lockstep::platform {
namespace {

/// 0 if it has none.
ProcessId parent_of(ProcessId process) {
    std::ifstream status("/proc/" + std::to_string(process) + "/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("PPid:")) return static_cast<ProcessId>(std::stoul(line.substr(5)));
    }
    return 0;
}

void quieten_clone() {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    const int nothing = open("/dev/null", O_WRONLY);
    if (nothing < 0) return;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    close(nothing);
}

}  // namespace

ProcessId own_process_id() { return static_cast<ProcessId>(getpid()); }

bool is_descendant(ProcessId process, ProcessId ancestor) {
    while (process > 1) {
        process = parent_of(process);
        if (process == ancestor) return ancestor != 0;
    }
    return false;
}

bool admit(ProcessId tool) {
    if (!is_descendant(own_process_id(), tool)) return false;
    // Only a kernel that restricts debuggers knows this call.
    prctl(PR_SET_PTRACER, static_cast<unsigned long>(tool), 0UL, 0UL, 0UL);
    return true;
}

// It allocates nothing, so that every copy finds the same heap, and its objects get the same addresses.
bool become_clone() {
    // A copy shares the position in each open file, such as a game's archive of levels.
    std::array<off_t, 256> positions{};
    for (std::size_t file = 3; file < positions.size(); ++file)
        positions[file] = lseek(static_cast<int>(file), 0, SEEK_CUR);
    const pid_t clone = fork();
    if (clone < 0) throw Error(std::string("cannot copy the game's process: ") + std::strerror(errno));
    if (clone == 0) {
        quieten_clone();
        return true;
    }
    while (waitpid(clone, nullptr, 0) < 0 && errno == EINTR) {
    }
    for (std::size_t file = 3; file < positions.size(); ++file) {
        if (positions[file] >= 0) lseek(static_cast<int>(file), positions[file], SEEK_SET);
    }
    return false;
}

void kill_clone(ProcessId clone) {
    if (is_descendant(clone, own_process_id())) kill(static_cast<pid_t>(clone), SIGKILL);
}

}  // namespace lockstep::platform

#else

namespace lockstep::platform {

ProcessId own_process_id() { return 0; }
bool is_descendant(ProcessId /*process*/, ProcessId /*ancestor*/) { return false; }
bool admit(ProcessId /*tool*/) { return false; }
bool become_clone() { throw Error("this system cannot copy a process"); }
void kill_clone(ProcessId /*clone*/) {}

}  // namespace lockstep::platform

#endif

void lockstep::platform::end_clone() { std::_Exit(0); }
