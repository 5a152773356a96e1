#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include <lockstep/replay/output_lock.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep {

namespace platform {
class File;
}

/// An output that appears whole or not at all. A symbolic link is written through; a device or a pipe is
/// written in place. Every failure throws `Error`.
class AtomicFile {
public:
    enum class Readers { as_before, owner_only };

    explicit AtomicFile(const std::filesystem::path& path, Readers readers = Readers::as_before)
        : AtomicFile(path, OutputLock(path), readers) {}
    /// For a caller that has locked the path already.
    AtomicFile(const std::filesystem::path& path, OutputLock lock, Readers readers = Readers::as_before);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Without `commit`, discards what was written and leaves any earlier file as it was.
    ~AtomicFile();

    void write(ByteView bytes);
    void write(std::string_view text);

    /// In place of `write`, for a writer that wants a name: where it is to make its file, which ends in
    /// `extension`. Call it once.
    std::filesystem::path draft(const std::filesystem::path& extension = {});

    /// Syncs the data to disk, then puts it in place of any earlier file.
    void commit();

private:
    OutputLock lock_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::unique_ptr<platform::File> file_;
    bool committed_ = false;
};

}  // namespace lockstep
