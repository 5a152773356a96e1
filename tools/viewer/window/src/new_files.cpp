#include "new_files.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::viewer {

std::filesystem::path free_path_beside(const std::filesystem::path& replay, std::string_view word) {
    for (std::uint64_t number = 1;; ++number) {
        std::filesystem::path path = replay;
        path.replace_extension(fmt::format(".{}-{}.replay", word, number));
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return path;
    }
}

void write_new_file(const std::filesystem::path& path, const std::function<void()>& write) {
    // Creating the file exclusively claims the name, even against another viewer.
    std::FILE* claim = std::fopen(path.string().c_str(), "wx");
    if (!claim) {
        const std::string cause = std::generic_category().message(errno);
        throw Error(fmt::format("{}: cannot create the file: {}; choose another name", path.string(), cause));
    }
    std::fclose(claim);
    try {
        write();
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw;
    }
}

}  // namespace lockstep::viewer
