#include "io/system.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace lockstep::detail {

#ifdef _WIN32

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) {
    return _wfopen(path.c_str(), std::filesystem::path(mode).c_str());
}

bool seek_stream(std::FILE* stream, std::uint64_t offset) {
    return _fseeki64(stream, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

void sync_folder(const std::filesystem::path& /*folder*/) {}

#else

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) {
    std::FILE* stream = std::fopen(path.c_str(), mode);
    if (stream != nullptr) fcntl(fileno(stream), F_SETFD, FD_CLOEXEC);
    return stream;
}

bool seek_stream(std::FILE* stream, std::uint64_t offset) {
    return fseeko(stream, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

void sync_folder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

#endif

}  // namespace lockstep::detail
