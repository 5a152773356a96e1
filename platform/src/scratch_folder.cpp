#include <random>
#include <string>

#include <lockstep/platform/scratch_folder.hpp>

namespace lockstep::platform {

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path ScratchFolder::next_path(std::string_view extension) {
    while (folder_.empty()) {
        const std::filesystem::path path =
            std::filesystem::temp_directory_path() / ("lockstep-" + std::to_string(std::random_device()()));
        if (!std::filesystem::create_directory(path)) continue;
        folder_ = path;
        std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
    }
    return folder_ / std::to_string(++count_).append(extension);
}

}  // namespace lockstep::platform
