#pragma once

#include <csignal>
#include <stdexcept>
#include <string>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/tool.hpp"

namespace lockstep::test {

/// What each process of a script may use.
struct Caps {
    rlim_t cpu_seconds = 60;
    /// Of address space.
    rlim_t bytes = RLIM_INFINITY;
};

/// Runs the real binary, which scripts know as `"$0"`. Each script leads a process group, as under a
/// terminal.
class CliProcess : public Tool {
protected:
    pid_t start(const std::string& script, const Caps& caps = {}) const {
        const std::string redirected =
            "exec >'" + (streams_ / "out").string() + "' 2>'" + (streams_ / "err").string() + "'; " + script;
        const pid_t child = fork();
        if (child == 0) {
            setpgid(0, 0);
            std::signal(SIGINT, SIG_DFL);
            const bool capped =
                cap(RLIMIT_CORE, 0) && cap(RLIMIT_CPU, caps.cpu_seconds) && cap(RLIMIT_AS, caps.bytes);
            if (capped) execl("/bin/sh", "sh", "-c", redirected.c_str(), LOCKSTEP_REPLAYCLI, nullptr);
            _exit(127);
        }
        if (child < 0) throw std::runtime_error("cannot fork");
        return child;
    }

    static bool running(pid_t child) {
        siginfo_t ended{};
        return waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
    }

    /// A status below 0 is the signal that ended the child.
    Outcome finish(pid_t child) const {
        int status = 0;
        waitpid(child, &status, 0);
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(streams_ / "out"),
                read_file(streams_ / "err")};
    }

    Outcome shell(const std::string& script, const Caps& caps = {}) const {
        return finish(start(script, caps));
    }

private:
    /// Only ever lowers a limit.
    static bool cap(int resource, rlim_t most) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0) return false;
        if (most < limit.rlim_cur) limit.rlim_cur = most;
        return setrlimit(resource, &limit) == 0;
    }

    TempDir streams_;
};

}  // namespace lockstep::test
