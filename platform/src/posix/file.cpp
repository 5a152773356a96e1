#include <fcntl.h>
#include <unistd.h>

#include <lockstep/sim/fields.hpp>

#include "stream.hpp"

namespace lockstep::platform {
namespace {

int open_folder_of(const std::filesystem::path& path) {
    return open((path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
}

}  // namespace

std::FILE* open_stream(const std::filesystem::path& path, File::Mode mode) {
    int flags = O_WRONLY | O_CREAT | O_EXCL;
    if (mode == File::Mode::read) flags = O_RDONLY;
    if (mode == File::Mode::overwrite) flags = O_WRONLY | O_CREAT | O_TRUNC;
    if (mode == File::Mode::append) flags = O_WRONLY | O_APPEND;
    const int descriptor =
        open(path.c_str(), flags | O_CLOEXEC, mode == File::Mode::create_private ? 0600 : 0666);
    return descriptor < 0 ? nullptr : fdopen(descriptor, mode == File::Mode::read ? "rb" : "wb");
}

bool seek_stream(std::FILE* stream, std::uint64_t offset) {
    return fseeko(stream, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

bool is_writable_folder(const std::filesystem::path& folder) { return access(folder.c_str(), W_OK) == 0; }

std::error_code replace_file(const std::filesystem::path& target, const std::filesystem::path& replacement) {
    std::error_code error;
    std::filesystem::rename(replacement, target, error);
    if (const int folder = open_folder_of(target); folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return error;
}

// An output is renamed while it is written, and may not exist yet, so the lock is on one byte of its folder.
// A folder takes only shared locks: each writer sets one, and then asks whether anyone else has too. Of two
// that race, one or both are refused, and never neither.
bool lock_name(const std::filesystem::path& path, std::shared_ptr<void>& held) {
    const int descriptor = open_folder_of(path);
    // The write itself says what is wrong with the folder.
    if (descriptor < 0) return true;
    const auto control = [descriptor, key = hash_of(path_text(path.filename()))](int command, short type) {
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

}  // namespace lockstep::platform
