#include <lockstep/platform/file.hpp>
#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/assert.hpp>

#include "io/output_path.hpp"

namespace lockstep {

AtomicFile::AtomicFile(const std::filesystem::path& path, OutputLock lock, Readers readers)
    : lock_(std::move(lock)), target_(path) {
    using platform::File;
    if (const auto target = detail::regular_output(path)) {
        target_ = *target;
        temporary_ = detail::unused_name(target_, ".tmp");
        const bool secret = readers == Readers::owner_only;
        file_ = std::make_unique<File>(temporary_,
                                       secret ? File::Mode::create_private : File::Mode::create_new, path);
        if (!secret) detail::copy_permissions(target_, temporary_);
    } else {
        file_ = std::make_unique<File>(path, File::Mode::overwrite, path);
    }
}

AtomicFile::~AtomicFile() {
    file_.reset();
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::write(ByteView bytes) {
    LOCKSTEP_ASSERT(file_, "this file has been committed");
    file_->write(bytes);
}

void AtomicFile::write(std::string_view text) {
    write(ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

std::filesystem::path AtomicFile::draft(const std::filesystem::path& extension) {
    // A pipe stays open meanwhile, or its reader would see an end.
    if (temporary_.empty()) return target_;
    file_.reset();
    std::filesystem::remove(temporary_);
    return temporary_ = vacant_path(temporary_, extension.string());
}

void AtomicFile::commit() {
    LOCKSTEP_ASSERT(!committed_, "this file has been committed");
    committed_ = true;
    std::unique_ptr<platform::File> file = std::move(file_);
    if (temporary_.empty()) return file->close();
    if (!file) {
        file = std::make_unique<platform::File>(temporary_, platform::File::Mode::append, target_);
        detail::copy_permissions(target_, temporary_);
    }
    file->sync();
    file->close();
    detail::replace_file(target_, temporary_);
    temporary_.clear();
    lock_ = {};
}

}  // namespace lockstep
