#include <fmt/format.h>

#include <lockstep/replay/scenes.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "bisect/causes.hpp"
#include "regression/sides.hpp"

namespace lockstep::detail {
namespace {

/// By the end most fields differ, so a longer list says no more.
constexpr std::size_t most_ending_fields = 5;

/// What is known of one side at the tick where the endings are compared.
struct Ending {
    std::optional<Snapshot> state;
    std::optional<TextsByKey> hud;
};

TextsByKey hud_texts(const Scene& scene) {
    TextsByKey texts;
    for (const HudValue& each : scene.hud) {
        const std::string owner = each.player ? fmt::format(" of player {}", *each.player) : "";
        const double number = static_cast<double>(each.value.raw) / 65536;
        texts[fmt::format("{}{}", scene.names.text(each.name), owner)] =
            each.text.empty() ? fmt::format("{}", number) : each.text;
    }
    return texts;
}

Ending ending_of(const Simulation& simulation) {
    Ending ending;
    if (simulation.abilities().fields) ending.state = simulation.snapshot();
    if (simulation.abilities().scene) {
        Scene scene;
        simulation.scene(scene);
        ending.hud = hud_texts(scene);
    }
    return ending;
}

/// The last tick, from `earliest` on, of which the old side can show something.
std::optional<Tick> ending_tick(const RegressionSides& sides, Tick earliest) {
    const Replay& replay = sides.replay;
    if (sides.old_reaches_end || replay.has_states() || replay.has_scenes()) return replay.last_tick();
    const std::vector<Tick>& keyframes = replay.keyframe_ticks();
    if (keyframes.empty() || keyframes.back() < earliest) return std::nullopt;
    return keyframes.back();
}

Ending old_ending(const RegressionSides& sides, Tick tick) {
    if (sides.old_reaches_end) {
        Player player(sides.replay, *sides.old);
        player.run_to(tick, sides.options.progress);
        return ending_of(player.simulation());
    }
    Ending ending{.state = StateCursor(sides.replay).at(tick)};
    if (sides.replay.has_scenes()) ending.hud = hud_texts(SceneCursor(sides.replay).at(tick));
    return ending;
}

std::vector<Difference> outcome_differences(const Snapshot& a, const Snapshot& b) {
    const std::optional<Value> was = StateRoles(a.schema).outcome_in(a.fields());
    const StateRoles roles(b.schema);
    const std::optional<Value> is = roles.outcome_in(b.fields());
    if (!was || !is) return {};
    std::vector<Difference> list = diff(*was, *is, {.shared_fields_only = true}).differences;
    for (Difference& each : list) each.path = roles.outcome_path + (each.path.empty() ? "" : ".") + each.path;
    return list;
}

std::vector<Difference> ending_differences(const Ending& a, const Ending& b, DiffOptions options) {
    std::vector<Difference> list;
    if (a.state && b.state) list = outcome_differences(*a.state, *b.state);
    if (a.hud && b.hud) {
        const bool outcome_is_listed = !list.empty();
        add_text_differences(list, "HUD ", *a.hud, *b.hud);
        if (outcome_is_listed)
            std::erase_if(list, [](const Difference& each) { return each.path == "HUD outcome"; });
    }
    if (!list.empty() || !a.state || !b.state) return list;
    options.limit = most_ending_fields;
    return diff(a.state->fields(), b.state->fields(), options).differences;
}

}  // namespace

void compare_endings(const RegressionSides& sides, Regression& result) {
    const std::optional<Tick> tick =
        result.verdict == RegressionVerdict::differs ? ending_tick(sides, result.tick) : std::nullopt;
    Ending present;
    try {
        Player player(sides.replay, sides.present);
        if (tick) {
            player.run_to(*tick, sides.options.progress);
            present = ending_of(player.simulation());
        }
        player.run_to(sides.replay.input_end(), sides.options.progress);
    } catch (const StepError& error) {
        result.failure = GameFailure::of(error);
    }
    if (!tick || (!present.state && !present.hud)) return;
    const Ending old = old_ending(sides, *tick);
    if (!(old.state && present.state) && !(old.hud && present.hud)) return;
    result.outcome = ending_differences(old, present, sides.options.step.diff);
    result.outcome_tick = tick;
}

}  // namespace lockstep::detail
