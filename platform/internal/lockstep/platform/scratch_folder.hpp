#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace lockstep::platform {

/// A private folder among the system's temporary files. It is made when needed, and goes with this object.
class ScratchFolder {
public:
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// A path that has not been used, and ends in `extension`.
    std::filesystem::path next_path(std::string_view extension);

private:
    std::filesystem::path folder_;
    std::uint64_t count_ = 0;
};

}  // namespace lockstep::platform
