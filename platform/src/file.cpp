#include <algorithm>
#include <cerrno>
#include <utility>

#include <lockstep/platform/file.hpp>
#include <lockstep/sim/base/error.hpp>

#include "stream.hpp"

namespace lockstep::platform {

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

void fail_on_file(const char* verb, const std::filesystem::path& path, std::error_code cause) {
    throw Error(ErrorCode::io,
                std::string("cannot ") + verb + ' ' + path_text(path) + ": " + cause.message());
}

File::File(const std::filesystem::path& path, Mode mode, std::filesystem::path shown, std::uint64_t origin)
    : shown_(std::move(shown)),
      origin_(origin),
      verb_(mode == Mode::read ? "read" : "write"),
      stream_(open_stream(path, mode)) {
    expect(stream_ != nullptr);
    // Readers at different places would only spoil a shared buffer; each keeps its own.
    if (mode == Mode::read) std::setvbuf(stream_, nullptr, _IONBF, 0);
}

File::File(Bytes content, std::filesystem::path shown)
    : shown_(std::move(shown)), memory_(std::move(content)) {}

File::~File() {
    if (stream_ != nullptr) std::fclose(stream_);
}

void File::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
    if (stream_ == nullptr) {
        if (offset > memory_.size() || out.size() > memory_.size() - offset)
            fail_on_file(verb_, shown_, std::make_error_code(std::errc::invalid_seek));
        std::copy_n(memory_.data() + offset, out.size(), out.data());
        return;
    }
    const std::lock_guard lock(position_mutex_);
    expect(seek_stream(stream_, origin_ + offset));
    if (std::fread(out.data(), 1, out.size(), stream_) == out.size()) return;
    expect(std::feof(stream_) != 0);
    throw Error(path_text(shown_) + " became shorter while it was open");
}

void File::write(ByteView bytes) {
    expect(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size());
}

void File::flush() { expect(std::fflush(stream_) == 0); }

void File::sync() {
    flush();
    expect(sync_stream(stream_));
}

void File::close() { expect(std::fclose(std::exchange(stream_, nullptr)) == 0); }

void File::expect(bool succeeded) const {
    if (!succeeded) fail_on_file(verb_, shown_, {errno, std::generic_category()});
}

}  // namespace lockstep::platform
