#include <algorithm>
#include <cerrno>
#include <utility>

#include <lockstep/platform/file.hpp>
#include <lockstep/sim/base/error.hpp>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace lockstep::platform {
namespace {

#ifdef _WIN32

std::FILE* open_stream(const std::filesystem::path& path, File::Mode mode) {
    return _wfopen(path.c_str(), mode == File::Mode::read        ? L"rb"
                                 : mode == File::Mode::overwrite ? L"wb"
                                 : mode == File::Mode::append    ? L"ab"
                                                                 : L"wbx");
}

bool seek_stream(std::FILE* stream, std::uint64_t offset) {
    return _fseeki64(stream, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

#else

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

#endif

}  // namespace

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

void fail_on_file(const char* verb, const std::filesystem::path& path, std::error_code cause) {
    throw Error(ErrorCode::io,
                std::string("cannot ") + verb + ' ' + path_text(path) + ": " + cause.message());
}

File::File(const std::filesystem::path& path, Mode mode, std::filesystem::path shown, std::uint64_t origin)
    : shown_(std::move(shown)),
      origin_(origin),
      verb_(mode == Mode::read ? "read" : "write"),
      stream_(open_stream(path, mode)) {
    expect(stream_ != nullptr);
    // Readers at different places would only spoil a shared buffer; each keeps its own.
    if (mode == Mode::read) std::setvbuf(stream_, nullptr, _IONBF, 0);
}

File::File(Bytes content, std::filesystem::path shown)
    : shown_(std::move(shown)), memory_(std::move(content)) {}

File::~File() {
    if (stream_ != nullptr) std::fclose(stream_);
}

void File::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
    if (stream_ == nullptr) {
        if (offset > memory_.size() || out.size() > memory_.size() - offset)
            fail_on_file(verb_, shown_, std::make_error_code(std::errc::invalid_seek));
        std::copy_n(memory_.data() + offset, out.size(), out.data());
        return;
    }
    const std::lock_guard lock(position_mutex_);
    expect(seek_stream(stream_, origin_ + offset));
    if (std::fread(out.data(), 1, out.size(), stream_) == out.size()) return;
    expect(std::feof(stream_) != 0);
    throw Error(path_text(shown_) + " became shorter while it was open");
}

void File::write(ByteView bytes) {
    expect(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size());
}

void File::flush() { expect(std::fflush(stream_) == 0); }

void File::sync() {
    flush();
    expect(sync_stream(stream_));
}

void File::close() { expect(std::fclose(std::exchange(stream_, nullptr)) == 0); }

void File::expect(bool succeeded) const {
    if (!succeeded) fail_on_file(verb_, shown_, {errno, std::generic_category()});
}

#ifdef _WIN32

void sync_folder(const std::filesystem::path& /*folder*/) {}

// Windows itself refuses to rename or replace a file that is open.
bool lock_in_folder(const std::filesystem::path& /*folder*/, std::uint64_t /*key*/,
                    std::shared_ptr<void>& /*held*/) {
    return true;
}

bool is_writable_folder(const std::filesystem::path& folder) { return _waccess(folder.c_str(), 2) == 0; }

#else

bool is_writable_folder(const std::filesystem::path& folder) { return access(folder.c_str(), W_OK) == 0; }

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

}  // namespace lockstep::platform
