#include "match/packed_state.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/replay/delta.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep::net::detail {

Bytes pack_state(const Snapshot& snapshot) {
    const Bytes bytes = to_bytes(snapshot);
    return bytes.size() > limits::state_bytes ? Bytes{} : DeltaEncoder().encode({}, bytes);
}

Snapshot unpack_state(ByteView packed, Tick tick) {
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) > limits::state_bytes)
        throw Error(fmt::format("it is not a compressed state of at most {} MiB", limits::state_bytes >> 20));
    auto snapshot = from_bytes<Snapshot>(apply_delta({}, packed));
    if (snapshot.tick != tick) throw Error(fmt::format("it is of tick {}", snapshot.tick));
    // Decoding the fields throws if the bytes do not fit the schema.
    static_cast<void>(snapshot.fields());
    return snapshot;
}

}  // namespace lockstep::net::detail
