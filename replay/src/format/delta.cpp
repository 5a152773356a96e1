#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <zstd.h>

#include <lockstep/replay/delta.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "format/frame_size.hpp"

namespace lockstep {
namespace {

/// The range of window sizes that zstd takes on every machine, 32-bit ones included.
constexpr int least_window_log = 10;
constexpr int most_window_log = 30;
/// Above this, the ordinary match finder forgets the start of the base.
constexpr std::size_t long_base_bytes = 256 << 10;

}  // namespace

struct DeltaEncoder::State {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

DeltaEncoder::DeltaEncoder() : state_(std::make_unique<State>()) {
    if (!state_->context) throw std::bad_alloc();
}

DeltaEncoder::DeltaEncoder(DeltaEncoder&&) noexcept = default;
DeltaEncoder& DeltaEncoder::operator=(DeltaEncoder&&) noexcept = default;
DeltaEncoder::~DeltaEncoder() = default;

// A delta is a zstd frame that has the base as its prefix, so whatever is unchanged becomes a match into the
// base, even if it has moved. The window must span both for those matches to reach. The checksum catches a
// delta that is applied to the wrong base.
Bytes DeltaEncoder::encode(ByteView base, ByteView bytes) {
    if (bytes.size() > limits::chunk_bytes)
        throw Error(fmt::format("a state of {} bytes cannot be stored; the limit is {}", bytes.size(),
                                limits::chunk_bytes));
    ZSTD_CCtx* context = state_->context.get();
    const auto window_log = static_cast<int>(std::bit_width(base.size() + bytes.size()));
    ZSTD_CCtx_reset(context, ZSTD_reset_session_and_parameters);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog,
                           std::clamp(window_log, least_window_log, most_window_log));
    if (base.size() > long_base_bytes) ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_refPrefix(context, base.data(), base.size());
    Bytes room(ZSTD_compressBound(bytes.size()));
    const std::size_t size = ZSTD_compress2(context, room.data(), room.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0)
        throw Error(std::string("cannot compress a state: ") + ZSTD_getErrorName(size));
    return {room.data(), room.data() + size};
}

Bytes apply_delta(ByteView base, ByteView delta) {
    const std::optional<std::uint64_t> size = detail::stated_size(delta);
    if (size && *size > limits::chunk_bytes)
        throw Error(
            fmt::format("a stored state claims {} bytes; the limit is {}", *size, limits::chunk_bytes));
    if (size && detail::could_decompress_to(delta, *size)) {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!context) throw std::bad_alloc();
        Bytes bytes(static_cast<std::size_t>(*size));
        ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
        if (ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), delta.data(), delta.size()) ==
            *size)
            return bytes;
    }
    throw Error("a stored state does not decompress");
}

}  // namespace lockstep
