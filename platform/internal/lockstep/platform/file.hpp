#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <system_error>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::platform {

/// `path` as UTF-8.
std::string path_text(const std::filesystem::path& path);

/// Throws an `Error` such as "cannot write NAME: No space left on device".
[[noreturn]] void fail_on_file(const char* verb, const std::filesystem::path& path, std::error_code cause);

/// If not, the cause is in `errno`.
bool is_writable_folder(const std::filesystem::path& folder);

/// Puts `replacement` in the place of `target` in one step, so that it lasts through a power cut where the
/// system allows. A `File` that is open on the earlier target goes on reading that.
std::error_code replace_file(const std::filesystem::path& target, const std::filesystem::path& replacement);

/// Takes the lock on the name `path`, which need not exist, for as long as `held` lives. False if another has
/// it.
bool lock_name(const std::filesystem::path& path, std::shared_ptr<void>& held);

/// An open file whose every failure throws `Error`.
class File {
public:
    /// `create_private` is `create_new` for a secret, which only its owner may read.
    enum class Mode { read, create_new, create_private, overwrite, append };

    /// Errors speak of `shown`, the path that the user knows. `read_at` counts from `origin`.
    File(const std::filesystem::path& path, Mode mode, std::filesystem::path shown, std::uint64_t origin = 0);
    /// One to read, whose content is in memory.
    File(Bytes content, std::filesystem::path shown);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    /// Fills `out`. Several threads may call this at once.
    void read_at(std::uint64_t offset, std::span<std::uint8_t> out) const;

    void write(ByteView bytes);
    /// Hands all that was written to the operating system.
    void flush();
    /// Flushes, and waits for the disk.
    void sync();
    void close();

private:
    void expect(bool succeeded) const;

    std::filesystem::path shown_;
    std::uint64_t origin_ = 0;
    const char* verb_ = "read";
    /// Null if the content is in `memory_`.
    std::FILE* stream_ = nullptr;
    Bytes memory_;
    mutable std::mutex position_mutex_;
};

}  // namespace lockstep::platform
