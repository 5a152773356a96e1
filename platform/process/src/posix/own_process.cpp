#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <lockstep/platform/own_process.hpp>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace lockstep::platform {

std::string own_executable(const std::string& name) {
#ifdef __APPLE__
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? std::filesystem::absolute(path.data()).string()
                                                         : name;
#else
    std::error_code error;
    const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? name : path.string();
#endif
}

void prepare_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool standard_error_shows_colors() {
    const char* kind = std::getenv("TERM");
    return standard_error_is_terminal() && kind != nullptr && std::string_view(kind) != "dumb";
}

bool reader_has_gone() { return errno == EPIPE; }

bool is_standard_output(const std::filesystem::path& path) {
    struct stat named{};
    struct stat standard{};
    return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace lockstep::platform
