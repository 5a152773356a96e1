#include <algorithm>

#include <lockstep/replay/recording_check.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/fields/hasher.hpp>

#include "state/reencode.hpp"

namespace lockstep {
namespace {

/// A replay's hash is that of the fields, or in one that `hashes_nan_bits`, of their bytes.
bool has_hash(const Snapshot& state, Hash recorded) {
    return hash_bytes(state.field_bytes()) == recorded || state.field_hash() == recorded;
}

/// `found` must be whole.
Snapshot snapshot_of(detail::Reencoded found, Schema schema, Tick tick) {
    // An empty one, since only the fields are compared.
    if (schema.has_save_state()) found.bytes.resize(found.bytes.size() + sizeof(std::uint32_t));
    return {tick, std::move(schema), std::move(found.bytes)};
}

TickCheck judge_reencoded(const detail::Reencoded& present, const Schema& schema, Hash recorded) {
    using enum TickCheck::Result;
    const Hash hash = hash_bytes(present.bytes);
    if (!present.missing.empty()) return {not_compared, hash, present.missing};
    if (present.unfit) return {differs, hash};
    if (hash == recorded || has_hash(snapshot_of(present, schema, 0), recorded)) return {same, recorded};
    return {present.guessed.empty() ? differs : not_compared, hash, present.guessed};
}

}  // namespace

std::vector<std::string> changes_since(const ReplayHeader& recorded, const GameInfo& game,
                                       const std::vector<std::string>& schema_changes) {
    std::vector<std::string> lines;
    if (game.tick_rate != recorded.tick_rate) {
        lines.push_back("the tick rate was " + std::to_string(recorded.tick_rate) + " Hz and is " +
                        std::to_string(game.tick_rate) + " Hz");
    }
    for (const RevisionChange& change : revision_changes(recorded.revisions, game.revisions))
        lines.push_back(to_text(change));
    lines.insert(lines.end(), schema_changes.begin(), schema_changes.end());
    return lines;
}

RecordingCheck::RecordingCheck(Replay replay, const GameInfo& game, const Simulation& first)
    : replay_(std::move(replay)), former_(game.former_fields), stored_(replay_) {
    by_stored_fields_ =
        first.abilities().checksum && (replay_.has_states() || !replay_.keyframe_ticks().empty());
    const std::optional<Schema>& recorded = replay_.header().schema;
    if (!recorded || !first.abilities().fields) return;
    const Schema present = first.schema();
    if (present.types == recorded->types) return;
    schema_changes_ = lockstep::schema_changes(*recorded, present);
    if (schema_changes_.empty()) return;
    if (const Hash own = first.hash(); own == first.snapshot().field_hash()) {
        method_ = Method::reencoding;
    } else if (own != replay_.hash(replay_.first_tick())) {
        method_ = Method::stored_states;
    }
    if (!former_.removed.empty() && !replay_.keyframe_ticks().empty())
        sample_ = replay_.keyframe(replay_.keyframe_ticks().front());
}

TickCheck RecordingCheck::check(const Simulation& simulation, Hash recorded) {
    using enum TickCheck::Result;
    const Hash own = simulation.hash();
    if (method_ == Method::hashes) {
        if (own != recorded && replay_.header().hashes_nan_bits && simulation.abilities().fields &&
            has_hash(simulation.snapshot(), recorded))
            return {same, recorded};
        const std::optional<Snapshot> old =
            by_stored_fields_ && own == recorded ? stored_.at(simulation.tick()) : std::nullopt;
        return {
            own != recorded || (old && check(simulation.snapshot(), *old).result == differs) ? differs : same,
            own};
    }

    const Snapshot present = simulation.snapshot();
    TickCheck found = method_ == Method::reencoding
                          ? check_reencoded(present, recorded)
                          : TickCheck{not_compared, own, "the game's own hash has changed with its fields"};
    // A rename alone changes no byte, and needs no declaration.
    if (found.result == not_compared && own == recorded) return {same, own};
    if (found.result == not_compared) {
        const std::optional<Snapshot> old = stored_.at(present.tick);
        if (old && (method_ == Method::stored_states || has_hash(*old, recorded)))
            found = check(present, *old);
    }
    has_reencoded_ |= found.same() && own != recorded;
    if (found.result == not_compared) found.hash = own;
    return found;
}

TickCheck RecordingCheck::check_reencoded(const Snapshot& present, Hash recorded) const {
    const Schema& schema = replay_.header().schema.value();
    return judge_reencoded(detail::reencode(present, schema, former_, {sample_ ? &*sample_ : nullptr}),
                           schema, recorded);
}

TickCheck RecordingCheck::check(const Snapshot& present, const Snapshot& old) const {
    return judge_reencoded(detail::reencode(present, old.schema, former_, {&old, true}), old.schema,
                           old.field_hash());
}

Snapshot RecordingCheck::as_recorded(Snapshot present, const Snapshot* old) const {
    if (!needs_states()) return present;
    const Schema& schema = old != nullptr ? old->schema : replay_.header().schema.value();
    detail::Reencoded found = detail::reencode(present, schema, former_, {old, old != nullptr});
    if (!found.missing.empty() || !found.guessed.empty() || found.unfit) return present;
    return snapshot_of(std::move(found), {schema.types, std::move(present.schema.names)}, present.tick);
}

}  // namespace lockstep
