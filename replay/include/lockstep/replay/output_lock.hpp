#pragma once

#include <filesystem>
#include <memory>

namespace lockstep {

/// The sole right to write one path, among all processes of this machine. It leaves nothing on the disk, and
/// ends with its process, however that ends. `Recorder` and `AtomicFile` take one themselves.
class OutputLock {
public:
    /// Holds nothing.
    OutputLock() = default;
    /// Throws `Error` if another has it. A device or a pipe is not locked.
    explicit OutputLock(const std::filesystem::path& path);

private:
    std::shared_ptr<void> held_;
};

}  // namespace lockstep
