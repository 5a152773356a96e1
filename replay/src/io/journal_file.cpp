#include "io/journal_file.hpp"

#include <utility>

#include <lockstep/sim/base/error.hpp>

#include "io/output_path.hpp"

namespace lockstep::detail {

namespace fs = std::filesystem;

JournalFile::JournalFile(const fs::path& path) : lock_(path), path_(regular_output(path)) {
    if (!path_) {
        file_.emplace(path, platform::File::Mode::overwrite, path);
        return;
    }
    std::error_code error;
    // The game may change its working folder before it closes the recording.
    path_ = fs::absolute(*path_, error);
    if (!error && fs::exists(*path_, error)) {
        earlier_ = unused_name(*path_, ".previous");
        fs::rename(*path_, *earlier_, error);
    }
    if (error) platform::fail_on_file("write", path, error);
    try {
        file_.emplace(*path_, platform::File::Mode::create_new, path);
    } catch (const Error&) {
        restore_earlier(*path_);
        throw;
    }
    if (earlier_) copy_permissions(*earlier_, *path_);
}

void JournalFile::succeed() {
    std::error_code ignored;
    if (earlier_) fs::remove(*earlier_, ignored);
    lock_ = {};
}

void JournalFile::withdraw() {
    file_.reset();
    if (!path_) return;
    const fs::path kept = unused_name(*path_, ".unfinished");
    std::error_code error;
    fs::rename(*path_, kept, error);
    if (!error) restore_earlier(*std::exchange(path_, kept));
    lock_ = {};
}

std::string JournalFile::whereabouts() const {
    std::string text;
    if (path_) text += "; what was recorded is in " + platform::path_text(*path_);
    if (earlier_) text += "; the earlier file is in " + platform::path_text(*earlier_);
    return text;
}

void JournalFile::restore_earlier(const fs::path& target) {
    if (!earlier_) return;
    std::error_code error;
    fs::rename(*earlier_, target, error);
    if (!error) earlier_.reset();
}

}  // namespace lockstep::detail
