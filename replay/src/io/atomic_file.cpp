#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/sim/base/assert.hpp>

#include "io/file.hpp"
#include "io/output_path.hpp"

namespace lockstep {

AtomicFile::AtomicFile(const std::filesystem::path& path, OutputLock lock) : lock_(std::move(lock)) {
    using detail::File;
    if (const auto target = detail::regular_output(path)) {
        target_ = *target;
        temporary_ = detail::unused_name(target_, ".tmp");
        file_ = std::make_unique<File>(temporary_, File::Mode::create_new, path);
        detail::copy_permissions(target_, temporary_);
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

void AtomicFile::commit() {
    LOCKSTEP_ASSERT(file_, "this file has been committed");
    const std::unique_ptr<detail::File> file = std::move(file_);
    if (temporary_.empty()) return file->close();
    file->sync();
    file->close();
    detail::replace_file(target_, temporary_);
    temporary_.clear();
    lock_ = {};
}

}  // namespace lockstep
