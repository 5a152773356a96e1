#pragma once

#include <filesystem>
#include <functional>

#include <lockstep/replay/output_lock.hpp>

namespace lockstep::detail {

/// A file beside `target`, which takes its place in one step or else is removed.
class Replacement {
public:
    explicit Replacement(std::filesystem::path target);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    const std::filesystem::path& path() const { return path_; }
    void commit();

private:
    OutputLock lock_;
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// Has `write` make a `Replacement` for `out`, so that nothing changes if it throws. A device or a pipe is
/// written in place. Returns false if `write` made no file.
bool write_whole(const std::filesystem::path& out,
                 const std::function<void(const std::filesystem::path&)>& write);

}  // namespace lockstep::detail
