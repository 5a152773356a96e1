#pragma once

/// Jolt's streams, over bytes.

#include <lockstep/jolt/physics.hpp>
//
#include <Jolt/Physics/StateRecorder.h>

namespace lockstep::jolt {

class Stream final : public JPH::StateRecorder {
public:
    Stream() = default;
    explicit Stream(ByteView bytes) : source_(bytes) {}

    void WriteBytes(const void* data, std::size_t size) override {
        const auto* first = static_cast<const std::uint8_t*>(data);
        written.insert(written.end(), first, first + size);
    }

    /// Jolt is built without exceptions, so none may pass through it.
    void ReadBytes(void* data, std::size_t size) override {
        if (size == 0) return;
        failed_ = failed_ || size > source_.remaining();
        if (failed_) {
            std::memset(data, 0, size);
        } else {
            std::memcpy(data, source_.take(size).data(), size);
        }
    }

    bool IsEOF() const override { return failed_; }
    bool IsFailed() const override { return failed_; }

    Bytes written;

private:
    Source source_{{}};
    bool failed_ = false;
};

/// What `write` puts into a stream.
template <class Write>
Bytes written_by(Write write) {
    Stream stream;
    // Enough for the settings of a body, which are most of the calls.
    stream.written.reserve(320);
    write(stream);
    return std::move(stream.written);
}

/// The value of one of Jolt's results.
template <class T>
T value_of(const JPH::Result<T>& result, const char* what) {
    if (!result.IsValid())
        throw Error(std::string("Jolt cannot make ") + what + ": " +
                    (result.HasError() ? result.GetError().c_str() : ""));
    return result.Get();
}

}  // namespace lockstep::jolt
