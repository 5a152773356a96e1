#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/output_lock.hpp>

namespace lockstep::detail {

/// A file that grows at the output path while any earlier file waits beside it.
class JournalFile {
public:
    explicit JournalFile(const std::filesystem::path& path);

    platform::File& file() { return *file_; }
    /// Where the journal is now. Nothing for a device or a pipe.
    const std::optional<std::filesystem::path>& path() const { return path_; }

    /// Removes the earlier file, once the new one is safe.
    void succeed();
    /// Moves the journal to another name and the earlier file back, as far as the system allows.
    void withdraw();
    /// The end of an error message: where the files are after `withdraw`.
    std::string whereabouts() const;

private:
    void restore_earlier(const std::filesystem::path& target);

    OutputLock lock_;
    std::optional<std::filesystem::path> path_;
    std::optional<std::filesystem::path> earlier_;
    std::optional<platform::File> file_;
};

}  // namespace lockstep::detail
