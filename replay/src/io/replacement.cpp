#include "io/replacement.hpp"

#include <utility>

#include "io/output_path.hpp"

namespace lockstep::detail {

Replacement::Replacement(std::filesystem::path target)
    : lock_(target), target_(std::move(target)), path_(unused_name(target_, ".new")) {}

Replacement::~Replacement() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove(path_, ignored);
}

void Replacement::commit() {
    copy_permissions(target_, path_);
    replace_file(target_, path_);
    path_.clear();
}

bool write_whole(const std::filesystem::path& out,
                 const std::function<void(const std::filesystem::path&)>& write) {
    const std::optional<std::filesystem::path> target = regular_output(out);
    if (!target) {
        write(out);
        return true;
    }
    Replacement replacement(*target);
    write(replacement.path());
    if (std::error_code ignored; !std::filesystem::exists(replacement.path(), ignored)) return false;
    replacement.commit();
    return true;
}

}  // namespace lockstep::detail
