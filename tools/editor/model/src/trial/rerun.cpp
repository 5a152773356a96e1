#include <algorithm>

#include <lockstep/editor/trial.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::editor {
namespace {

void add_differences(std::vector<std::string>& lines, const std::string& lead,
                     const std::vector<Difference>& differences, const FieldDifferences& names = {}) {
    constexpr std::size_t most = 6;
    for (const Difference& one : std::span(differences).first(std::min(differences.size(), most)))
        lines.push_back(lead + subject_of(one, names) + ": was " + one.a + ", now " + one.b);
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
        found.headline = regression_headline(result, replay.header().tick_rate);
        if (result.ok()) return found;
        if (result.failure) found.details.push_back(result.failure->message);
        if (const auto& fields = result.step.fields)
            add_differences(found.details, "", fields->differences, *fields);
        add_differences(found.details, "At the end, ", result.outcome);
        add_differences(found.details, "Changed: ", result.content);
        found.places = places_that_differ(replay, game, result, progress);
    } catch (const Error& error) {
        found.headline = std::string("cannot be played: ") + error.what();
    }
    return found;
}

}  // namespace lockstep::editor
