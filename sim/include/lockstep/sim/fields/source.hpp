#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <lockstep/sim/base/endian.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// Reads encoded fields from bytes that nobody vouches for. Every shortfall throws `Error`.
class Source {
public:
    explicit Source(ByteView bytes) : bytes_(bytes) {}

    /// Takes an unsigned integer, lowest byte first.
    template <class Unsigned>
    Unsigned get() {
        return load_little<Unsigned>(take(sizeof(Unsigned)).data());
    }

    ByteView take(std::uint64_t size) {
        if (size > remaining()) fail("the data ends early");
        const ByteView taken = bytes_.subspan(offset_, static_cast<std::size_t>(size));
        offset_ += taken.size();
        return taken;
    }

    /// Takes the length of a list, which cannot promise more items than the bytes that are left can hold.
    std::uint32_t get_count(std::size_t least_item_bytes = 1);

    std::size_t offset() const { return offset_; }
    std::size_t remaining() const { return bytes_.size() - offset_; }
    /// The bytes from `start` up to the present offset.
    ByteView since(std::size_t start) const { return bytes_.subspan(start, offset_ - start); }

    void expect_end() const;

    /// Throws an `Error` that gives `cause` and the present offset.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    ByteView bytes_;
    std::size_t offset_ = 0;
};

}  // namespace lockstep
