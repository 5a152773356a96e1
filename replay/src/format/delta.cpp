#include <algorithm>
#include <bit>

#include <zstd.h>

#include <lockstep/replay/delta.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {
namespace {

constexpr int least_window_log = 10;
constexpr int most_window_log = 30;
/// Above this, the ordinary match finder forgets the start of the base.
constexpr std::size_t long_base_bytes = 256 << 10;
/// A zstd block gives at most 128 KiB, and takes at least 4 bytes.
constexpr std::uint64_t best_delta_ratio = 32 << 10;

}  // namespace

DeltaEncoder::DeltaEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
}

Bytes DeltaEncoder::encode(ByteView base, ByteView bytes) {
    if (bytes.size() > limits::chunk_bytes) throw Error("a state of over 1 GiB cannot be stored");
    ZSTD_CCtx* context = context_.get();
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
    const std::uint64_t size = ZSTD_getFrameContentSize(delta.data(), delta.size());
    if (size <= limits::chunk_bytes && size <= delta.size() * best_delta_ratio) {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!context) throw std::bad_alloc();
        Bytes bytes(static_cast<std::size_t>(size));
        ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
        if (ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), delta.data(), delta.size()) ==
            size)
            return bytes;
    }
    throw Error("a stored state does not decompress");
}

}  // namespace lockstep::detail
