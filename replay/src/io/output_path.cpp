#include "io/output_path.hpp"

#include <lockstep/platform/file.hpp>
#include <lockstep/platform/system.hpp>
#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::detail {

namespace fs = std::filesystem;

std::optional<fs::path> regular_output(const fs::path& path) {
    std::error_code error;
    // Such as NUL, or a named pipe.
    if (platform::is_windows && platform::path_text(fs::absolute(path, error)).starts_with(R"(\\.\)"))
        return std::nullopt;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status) || path.empty()) platform::fail_on_file("write", path, error);
    if (fs::is_directory(status))
        platform::fail_on_file("write", path, make_error_code(std::errc::is_a_directory));
    if (fs::exists(status) && !fs::is_regular_file(status)) return std::nullopt;

    // `canonical` would refuse a link to a file that is not there yet. A loop of links has failed above.
    fs::path target = path;
    while (fs::is_symlink(target, error)) {
        target = target.parent_path() / fs::read_symlink(target, error);
        if (error) platform::fail_on_file("write", path, error);
    }
    return target;
}

namespace {

/// Leaves room for a suffix within the 255 bytes that file systems allow a name.
fs::path shortened(const fs::path& path) {
    std::u8string name = path.filename().u8string();
    std::size_t size = 200;
    if (name.size() <= size) return path;
    while (size > 0 && continues_character(static_cast<char>(name[size]))) --size;
    return path.parent_path() / name.substr(0, size);
}

}  // namespace

fs::path unused_name(const fs::path& path, const std::string& suffix) {
    return vacant_path(shortened(path) += suffix, "");
}

void copy_permissions(const fs::path& from, const fs::path& to) {
    std::error_code error;
    const fs::file_status status = fs::status(from, error);
    if (!error) fs::permissions(to, status.permissions(), error);
}

void replace_file(const fs::path& target, const fs::path& replacement) {
    if (const std::error_code error = platform::replace_file(target, replacement))
        platform::fail_on_file("replace", target, error);
}

bool write_whole(const fs::path& out, const std::function<void(const fs::path&)>& write) {
    AtomicFile file(out);
    const fs::path draft = file.draft();
    write(draft);
    if (std::error_code ignored; !fs::exists(draft, ignored)) return false;
    file.commit();
    return true;
}

}  // namespace lockstep::detail
