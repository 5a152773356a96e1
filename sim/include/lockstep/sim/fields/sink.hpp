#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <lockstep/sim/base/endian.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// Where encoded fields go. Small writes are gathered; large ones pass straight through.
class Sink {
public:
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;

    /// Appends an unsigned integer, lowest byte first.
    template <class Unsigned>
    void put(Unsigned value) {
        if (used_ + sizeof value > buffer_.size()) flush();
        const std::size_t at = used_;
        store_little(buffer_.data() + at, value);
        used_ = at + sizeof value;
    }

    void put_bytes(const void* data, std::size_t size);

    /// Appends the length of a list or a text. Throws `Error` past 2^32 - 1.
    void put_count(std::size_t count);

protected:
    Sink() = default;
    ~Sink() = default;

    void flush();
    ByteView gathered() const { return {buffer_.data(), used_}; }

private:
    virtual void consume(ByteView bytes) = 0;

    std::size_t used_ = 0;
    std::array<std::uint8_t, 2048> buffer_;
};

/// Appends to a byte vector, which is complete after `finish`.
class BytesSink final : public Sink {
public:
    explicit BytesSink(Bytes& out) : out_(out) {}
    void finish() { flush(); }

private:
    void consume(ByteView bytes) override { out_.insert(out_.end(), bytes.begin(), bytes.end()); }

    Bytes& out_;
};

}  // namespace lockstep
