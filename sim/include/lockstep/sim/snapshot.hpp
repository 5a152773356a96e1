#pragma once

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/schema.hpp>
#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// A whole state with the schema that describes it, so any build or tool can read it.
struct Snapshot {
    Tick tick = 0;
    Schema schema;
    Bytes state;

    /// A view of this snapshot. Throws `Error` if the schema does not fit the state.
    Value fields() const& { return {schema, state}; }
    Value fields() const&& = delete;
    /// The bytes that the schema describes.
    ByteView field_bytes() const { return schema.has_save_state() ? without_save_state(state) : state; }
    /// What a simulation in this state gives as its hash, unless the game has its own.
    Hash field_hash() const;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
    LOCKSTEP_FIELDS(tick, schema, state)
};

/// Whether two states of the same field lists are the same, as a hash sees them.
bool same_fields(const Snapshot& a, const Snapshot& b);

}  // namespace lockstep
