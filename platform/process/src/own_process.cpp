#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <lockstep/platform/own_process.hpp>

namespace lockstep::platform {

std::string own_executable(const std::string& name) {
    std::error_code error;
    const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? name : path.string();
}

void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool is_standard_output(const std::filesystem::path& path) {
    struct stat named{};
    struct stat standard{};
    return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace lockstep::platform
