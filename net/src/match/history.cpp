#include "match/history.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/fields.hpp>

namespace lockstep::net::detail {

void History::add(const Simulation& simulation) {
    // A field list may depend on the value, and a past state cannot be asked for its schema.
    Snapshot state{simulation.tick(), simulation.schema(), std::exchange(spare_, {})};
    simulation.save(state.state);
    add(std::move(state));
}

void History::add(Snapshot state) {
    if (entries_.empty()) first_ = state.tick;
    LOCKSTEP_ASSERT(state.tick == first_ + entries_.size(), "a history has no gaps");
    Entry entry{.bytes = std::move(state.state)};
    Schema& schema = state.schema;
    if (!entries_.empty() && *entries_.back().schema == schema) {
        entry.schema = entries_.back().schema;
        entry.schema_bytes = std::exchange(entries_.back().schema_bytes, 0);
        bytes_ -= entry.schema_bytes;
    } else {
        entry.schema_bytes = to_bytes(schema).size();
        entry.schema = std::make_shared<const Schema>(std::move(schema));
    }
    bytes_ += entry.size();
    entries_.push_back(std::move(entry));
    while (bytes_ > budget_ / 2 && compressed_ + 1 < entries_.size()) compress_oldest_whole();
}

// The differences point backwards in time, from a state to the one before it. So the oldest can be discarded
// without touching any other, and the newest, which a rollback needs, is always whole.
void History::compress_oldest_whole() {
    Entry& entry = entries_[compressed_];
    Bytes difference = encoder_.encode(entries_[compressed_ + 1].bytes, entry.bytes);
    bytes_ = bytes_ - entry.bytes.size() + difference.size();
    spare_ = std::exchange(entry.bytes, std::move(difference));
    ++compressed_;
}

void History::clear() {
    entries_.clear();
    bytes_ = compressed_ = 0;
}

void History::trim(Tick wanted, Tick needed) {
    for (; entries_.size() > 1 && first_ < needed && (first_ < wanted || bytes_ > budget_); ++first_) {
        bytes_ -= entries_.front().size();
        if (compressed_ == 0) {
            spare_ = std::move(entries_.front().bytes);
        } else {
            --compressed_;
        }
        entries_.pop_front();
    }
}

std::optional<Snapshot> History::at(Tick tick) const {
    if (tick < first_ || tick - first_ >= entries_.size()) return std::nullopt;
    const std::size_t wanted = tick - first_;
    std::size_t index = std::max(wanted, compressed_);
    Snapshot snapshot{tick, *entries_[wanted].schema, entries_[index].bytes};
    while (index > wanted) snapshot.state = apply_delta(snapshot.state, entries_[--index].bytes);
    return snapshot;
}

}  // namespace lockstep::net::detail
