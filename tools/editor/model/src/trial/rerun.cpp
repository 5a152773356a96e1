#include <algorithm>

#include <lockstep/editor/trial.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::editor {
namespace {

std::string rerun_headline(const Regression& result) {
    const std::string system = result.step.system.empty() ? "" : ", in system `" + result.step.system + "`";
    if (result.ok()) return "plays the same for all " + std::to_string(result.ticks) + " ticks";
    if (result.verdict == RegressionVerdict::differs)
        return result.tick == 0 ? "differs from the start"
                                : "differs at tick " + std::to_string(result.tick) + system;
    if (result.failure) return "fails at tick " + std::to_string(result.failure->tick) + system;
    return "cannot be compared";
}

void add_differences(std::vector<std::string>& lines, const std::string& lead,
                     const std::vector<Difference>& differences,
                     const std::map<Entity, std::string>& names = {}) {
    constexpr std::size_t most = 6;
    for (const Difference& one : std::span(differences).first(std::min(differences.size(), most))) {
        std::string subject = lead;
        if (const auto name = names.find(one.entity.value_or(Entity())); name != names.end())
            subject += name->second + ' ';
        if (one.entity) subject += lockstep::to_text(*one.entity) + ' ';
        lines.push_back(subject + one.path + ": was " + one.a + ", now " + one.b);
    }
}

/// As the recording had them, which its own content reproduces.
std::vector<Vec2> places_that_differ(const Replay& replay, const Game& game, const Regression& result,
                                     const Progress& progress) {
    std::vector<Vec2> places;
    if (!result.step.fields) return places;
    Player player(replay, game);
    player.seek(std::min(result.tick, replay.last_tick()), progress);
    Scene scene;
    player.simulation().scene(scene);
    for (const SceneEntity& entity : scene.entities) {
        if (std::ranges::count(result.step.fields->differences, std::optional(entity.id),
                               &Difference::entity) != 0)
            places.push_back(entity.pose.position.xy());
    }
    return places;
}

}  // namespace

Rerun rerun(const Game& game, const std::filesystem::path& recording, const ContentFiles& content,
            const Progress& progress) {
    Rerun found;
    try {
        const Replay replay(recording);
        found.result =
            check_replay(replay, game, {.content = content, .allow_unfinished = true, .progress = progress});
        const Regression& result = found.result;
        found.headline = rerun_headline(result);
        if (result.ok()) return found;
        if (result.failure) found.details.push_back(result.failure->message);
        if (const auto& fields = result.step.fields)
            add_differences(found.details, "", fields->differences, fields->entity_names);
        add_differences(found.details, "At the end, ", result.outcome);
        add_differences(found.details, "Changed: ", result.content);
        found.places = places_that_differ(replay, game, result, progress);
    } catch (const Error& error) {
        found.headline = std::string("cannot be played: ") + error.what();
    }
    return found;
}

}  // namespace lockstep::editor
