#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>

#include <lockstep/replay/delta.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep::net::detail {

/// The states of a run of ticks, within a budget. They stay whole while they take under half of it, so a tick
/// usually costs one save and one schema. Past that, the oldest become compressed differences from their
/// successors.
class History {
public:
    explicit History(std::size_t budget_bytes) : budget_(budget_bytes) {}

    /// Adds the state of the next tick. The game must list its fields.
    void add(const Simulation& simulation);
    void add(Snapshot state);
    void clear();
    /// Discards the states before `wanted`, and those before `needed` while it is over budget. The newest
    /// stays.
    void trim(Tick wanted, Tick needed);

    /// It is over budget, and may discard nothing: wait for `needed` to rise.
    bool full(Tick needed) const { return bytes_ > budget_ && first_ >= needed; }
    std::optional<Snapshot> at(Tick tick) const;
    /// What `save` wrote on the last `add`.
    ByteView newest() const { return entries_.back().bytes; }
    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        Bytes bytes;
        std::shared_ptr<const Schema> schema;
        /// Counted on the last entry that shares the schema.
        std::size_t schema_bytes = 0;

        std::size_t size() const { return sizeof(Entry) + bytes.size() + schema_bytes; }
    };

    void compress_oldest_whole();

    std::size_t budget_;
    std::size_t bytes_ = 0;
    Tick first_ = 0;
    std::deque<Entry> entries_;
    /// This many entries at the front are differences.
    std::size_t compressed_ = 0;
    /// The memory of a discarded state, for the next.
    Bytes spare_;
    DeltaEncoder encoder_;
};

}  // namespace lockstep::net::detail
