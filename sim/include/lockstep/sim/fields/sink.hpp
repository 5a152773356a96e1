#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <lockstep/sim/base/endian.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/locator.hpp>
#include <lockstep/sim/fields/nan.hpp>

namespace lockstep {

/// Where encoded fields go. Small writes are gathered; large ones pass straight through.
class Sink {
public:
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;

    /// Appends an unsigned integer, lowest byte first. `from` is where it lies in the state, for a debugger.
    template <class Unsigned>
    void put(Unsigned value, const void* from = nullptr) {
        if (used_ + sizeof value > buffer_.size()) make_room(sizeof value, from);
        const std::size_t at = used_;
        store_little(buffer_.data() + at, value);
        used_ = at + sizeof value;
    }

    /// The same for the bits of a `float` or a `double`.
    template <class Unsigned>
    void put_float(Unsigned bits, const void* from = nullptr) {
        if (detail::is_nan_bits(bits) && for_hash_) {
            bits = detail::hashed_nan<Unsigned>;
            met_nan_ = true;
        }
        put(bits, from);
    }

    /// If so, it takes all NaNs for one, and an engine's save state for empty.
    bool for_hash() const { return for_hash_; }
    /// Whether such a sink has been given a NaN.
    bool met_nan() const { return met_nan_; }

    void put_bytes(const void* data, std::size_t size);

    /// Appends the length of a list or a text. Throws `Error` past 2^32 - 1. `word` is one that changes with
    /// it.
    void put_count(std::size_t count, const void* word = nullptr);

protected:
    Sink() = default;
    ~Sink() = default;

    void set_for_hash(bool for_hash) {
        for_hash_ = for_hash;
        met_nan_ = false;
    }
    void flush();
    ByteView gathered() const { return {buffer_.data() + first_, used_ - first_}; }
    /// Tells the thread's locator of all that is put from now on, if it has one that wants to know.
    detail::Locator* offer_to_locator();

private:
    virtual void consume(ByteView bytes) = 0;

    void make_room(std::size_t size, const void* from);

    std::size_t used_ = 0;
    /// Under a locator the buffer is kept full to its end, so that every `put` makes room, and the quick path
    /// needs no test of its own. Only then is this not 0.
    std::size_t first_ = 0;
    detail::Locator* locator_ = nullptr;
    bool for_hash_ = false;
    bool met_nan_ = false;
    std::array<std::uint8_t, 2048> buffer_;
};

/// Appends to a byte vector, which is complete after `finish`.
class BytesSink final : public Sink {
public:
    explicit BytesSink(Bytes& out) : out_(out) { offer_to_locator(); }
    void finish() { flush(); }

private:
    void consume(ByteView bytes) override { out_.insert(out_.end(), bytes.begin(), bytes.end()); }

    Bytes& out_;
};

namespace detail {

/// Keeps nothing, and is asked only whether it `met_nan`.
class NanFinder final : public Sink {
public:
    NanFinder() { set_for_hash(true); }

private:
    void consume(ByteView /*bytes*/) override {}
};

}  // namespace detail

}  // namespace lockstep
