#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "regression/sides.hpp"
#include "state/unicode.hpp"

namespace lockstep::detail {
namespace {

/// Each costs a snapshot of both sides, and ids that have shifted show in the first few.
constexpr std::size_t most_compared_states = 64;

struct Identity {
    /// Its kind and tag.
    std::string what;
    std::string where;

    friend bool operator==(const Identity&, const Identity&) = default;
};

using Identities = std::map<Entity, Identity>;

Identities identities_in(const Snapshot& snapshot) {
    Identities all;
    for (const EntityFields& entity : StateRoles(snapshot.schema).entities_in(snapshot.fields())) {
        Identity& identity = all[entity.id];
        identity.what = entity_label(entity).empty() ? "an entity" : escape_text(entity_label(entity));
        if (const std::string_view tag = role_text(entity, roles::name); !tag.empty())
            identity.what += " @" + escape_text(tag);
        const Value* pose = find_field(entity.elements, "Pose");
        if (const auto position = pose != nullptr ? pose->find("position") : std::nullopt)
            identity.where = " at " + to_text(*position);
    }
    return all;
}

/// Both sides' entities on one tick.
struct Casts {
    Identities old, present;
    /// Nothing has moved yet, so a place tells apart entities of one kind.
    bool at_start = false;

    /// Empty if `id` is the same on both sides, as far as these show.
    std::string change_of(Entity id) const {
        const auto was = old.find(id);
        const auto is = present.find(id);
        if (was == old.end() || (is == present.end() && !at_start)) return "";
        const std::string before = was->second.what + was->second.where;
        if (is == present.end()) return "which was " + before + ", and is now nothing";
        const auto stands_in = [&](const auto& other) { return other.second == was->second; };
        const bool displaced =
            at_start && is->second != was->second && std::ranges::any_of(present, stands_in);
        if (is->second.what == was->second.what && !displaced) return "";
        return "which was " + before + ", and is now " + is->second.what + is->second.where;
    }
};

class CastReader {
public:
    explicit CastReader(const RegressionSides& sides)
        : sides_(sides),
          old_(Evidence::recorded(sides.replay, sides.old)),
          present_(Evidence::simulated(sides.replay, sides.present)) {}

    /// Those of the first tick from `tick` on for which the old side has a state. Ticks must rise.
    const Casts& from(Tick tick) {
        const std::optional<Tick> next = old_.next_tick(tick);
        if (!next || next == read_ || ++count_ > most_compared_states) return casts_;
        read_ = next;
        const std::optional<Snapshot> was = old_.at(*next, sides_.options.progress);
        const std::optional<Snapshot> is = present_.at(*next, sides_.options.progress);
        if (was && is) casts_ = {identities_in(*was), identities_in(*is), *next == 0};
        return casts_;
    }

private:
    const RegressionSides& sides_;
    Evidence old_, present_;
    std::optional<Tick> read_;
    std::size_t count_ = 0;
    Casts casts_;
};

}  // namespace

void note_retargeted_commands(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    const CommandTypes& types = sides.present.info.commands;
    if (types.empty()) return;
    CastReader casts(sides);
    std::optional<Casts> first;
    InputCursor inputs(replay, sides.present.info);
    for (Tick tick = replay.first_tick(); tick < replay.input_end(); ++tick) {
        const TickInput& input = inputs.at(tick);
        for (std::uint32_t i = 0; i < input.command_count(); ++i) {
            const auto [player, bytes] = input.command(i);
            for (const Entity id : entities_named(bytes, types)) {
                if (!first) first = casts.from(replay.first_tick());
                std::string change = first->change_of(id);
                if (change.empty()) change = casts.from(tick).change_of(id);
                if (change.empty()) continue;
                result.notices.push_back(
                    {.kind = NoteKind::command_retargeted,
                     .tick = tick,
                     .detail = fmt::format("player {}'s {} names {}, {}", player, command_text(bytes, types),
                                           to_text(id), change)});
                return;
            }
        }
    }
}

}  // namespace lockstep::detail
