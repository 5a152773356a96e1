#include <set>

#include <lockstep/replay/cases/from_replay.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/run.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "cases/inline_csv.hpp"

namespace lockstep {
namespace {

/// Of events, and of fields: a draft should be short enough to read.
constexpr std::size_t most_drafted = 8;

void note_event_names(const Simulation& simulation, Scene& scene, std::set<std::string>& names) {
    if (simulation.abilities().events) {
        for (RuleEvent& event : simulation.events()) names.insert(std::move(event.name));
    }
    if (!simulation.abilities().scene) return;
    simulation.scene(scene);
    for (const SceneEvent& event : scene.events) names.emplace(scene.names.text(event.name));
}

void draft_fields(const Value& value, const std::string& path, const StateRoles& layout,
                  std::vector<Expectation>& drafts) {
    // The result stands for all of the outcome.
    if (drafts.size() == most_drafted || (path == layout.outcome_path && !layout.result_path.empty())) return;
    if (value.kind() == Kind::record) {
        // Of a stream of random numbers, only the count of draws says anything about play.
        if (const std::optional<Value> draws = value.find("draws"); draws && value.find("key.low"))
            return draft_fields(*draws, member_path(path, "draws"), layout, drafts);
        for (const Field& field : value.fields())
            draft_fields(field.value, member_path(path, field.name), layout, drafts);
    } else if (value.kind() == Kind::list || value.kind() == Kind::array) {
        const std::vector<Value> items = value.items();
        if (!items.empty()) draft_fields(items.front(), item_path(path, 0), layout, drafts);
    } else if (value.kind() <= Kind::fixed && !is_float(value.kind()) && value.kind() != Kind::u64) {
        drafts.push_back({.field = path, .value = {.is = Literal{to_text(value), !value.text().empty()}}});
    }
}

std::vector<Expectation> draft_ending(const Simulation& simulation) {
    std::vector<Expectation> drafts;
    if (!simulation.abilities().fields) return drafts;
    const Snapshot last = simulation.snapshot();
    const Value state = last.fields();
    const StateRoles layout(last.schema);
    if (const auto result = layout.result_path.empty() ? std::nullopt : state.find(layout.result_path))
        drafts.push_back(
            {.field = layout.result_path, .value = {.is = Literal{std::string(result->text()), true}}});
    for (const std::string& path : layout.game_paths) {
        if (const std::optional<Value> own = state.find(path)) draft_fields(*own, path, layout, drafts);
    }
    return drafts;
}

void inline_the_replay(Case& test, const Replay& replay, const std::vector<TickInput>& inputs,
                       const GameInfo& game) {
    const Setup& setup = replay.header().setup;
    test.replay.clear();
    test.allow_unfinished = false;
    test.level = setup.level;
    test.seed = setup.seed;
    test.players = setup.players;
    test.overrides = setup.overrides;
    test.ticks = static_cast<Tick>(inputs.size());
    test.csv = detail::inline_csv(inputs, game);
}

}  // namespace

Case case_from_replay(const std::filesystem::path& replay_path, const Game& game,
                      const std::filesystem::path& path, const DraftOptions& options) {
    const Replay replay(replay_path);
    if (options.inline_input && (replay.first_tick() != 0 || replay.header().from_snapshot))
        throw Error({replay_path.string()}, "it starts from a snapshot, which a CSV cannot hold");
    Case test{.path = path, .game = game.info.name};
    test.replay = std::filesystem::proximate(replay_path, absolute(path).parent_path());
    test.allow_unfinished = !replay.complete();

    CaseInputs source(test, game.info);
    std::vector<TickInput> inputs;
    detail::Run run(source.start(game), source.first_tick(),
                    [&](Tick, const Simulation& simulation) -> const TickInput& {
                        const TickInput& input = source.next(simulation);
                        return options.inline_input ? inputs.emplace_back(input) : input;
                    });
    std::set<std::string> events;
    Scene scene;
    for (Tick done = 0; done < source.ticks(); ++done) {
        run.step();
        note_event_names(run.simulation(), scene, events);
        if (options.progress) options.progress(done + 1, source.ticks());
    }
    test.expectations = draft_ending(run.simulation());
    for (auto name = events.begin(); name != events.end() && test.expectations.size() < 2 * most_drafted;
         ++name)
        test.expectations.push_back({.event = *name, .when = When::by});
    if (options.inline_input) inline_the_replay(test, replay, inputs, game.info);
    return test;
}

}  // namespace lockstep
