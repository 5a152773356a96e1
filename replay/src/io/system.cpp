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

// Windows itself refuses to rename or replace a file that is open.
bool lock_in_folder(const std::filesystem::path& /*folder*/, std::uint64_t /*key*/,
                    std::shared_ptr<void>& /*held*/) {
    return true;
}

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

// An output is renamed while it is written, and may not exist yet, so the lock is on one byte of its folder.
// A folder takes only shared locks: each writer sets one, and then asks whether anyone else has too. Of two
// that race, one or both are refused, and never neither.
bool lock_in_folder(const std::filesystem::path& folder, std::uint64_t key, std::shared_ptr<void>& held) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    // The write itself says what is wrong with the folder.
    if (descriptor < 0) return true;
    const auto control = [descriptor, key](int command, short type) {
        struct flock range{};
        range.l_type = type;
        range.l_start = static_cast<off_t>(key >> (66 - 8 * sizeof(off_t)));
        range.l_len = 1;
        return fcntl(descriptor, command, &range) == 0 ? range.l_type : short{F_UNLCK};
    };
    held = std::shared_ptr<void>(nullptr, [descriptor, control](void*) {
        // A child that another thread is just starting shares the descriptor, so closing alone may not do.
        control(F_OFD_SETLK, F_UNLCK);
        close(descriptor);
    });
    control(F_OFD_SETLK, F_RDLCK);
    return control(F_OFD_GETLK, F_WRLCK) == F_UNLCK;
}

#endif

}  // namespace lockstep::detail
