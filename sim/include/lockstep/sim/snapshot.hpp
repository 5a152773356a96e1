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
    /// The bytes that the schema describes. They are what two states are compared by.
    ByteView field_bytes() const { return schema.has_save_state() ? without_save_state(state) : state; }

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
    LOCKSTEP_FIELDS(tick, schema, state)
};

}  // namespace lockstep
