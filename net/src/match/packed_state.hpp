#pragma once

#include <lockstep/sim/snapshot.hpp>

namespace lockstep::net::detail {

/// A snapshot as it travels. Empty if it is over `limits::state_bytes`.
Bytes pack_state(const Snapshot& snapshot);

/// Throws `Error` unless `packed` holds a snapshot of `tick`, of at most `limits::state_bytes`.
Snapshot unpack_state(ByteView packed, Tick tick);

}  // namespace lockstep::net::detail
