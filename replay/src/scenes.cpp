#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/scene_extras.hpp>

#include "delta_cursor.hpp"

namespace lockstep {

struct SceneCursor::State {
    explicit State(const Replay& source) : replay(source), scenes(source, detail::scene_kind.type) {}

    Replay replay;
    detail::DeltaCursor scenes;
    Scene scene;
};

SceneCursor::SceneCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}
SceneCursor::SceneCursor(SceneCursor&&) noexcept = default;
SceneCursor& SceneCursor::operator=(SceneCursor&&) noexcept = default;
SceneCursor::~SceneCursor() = default;

const Scene& SceneCursor::at(Tick tick) {
    std::optional<Scene> scene = state_->scenes.read(tick, decode_scene);
    if (!scene)
        throw Error(
            fmt::format("{} stores no scene for tick {}", platform::path_text(state_->replay.path()), tick));
    return state_->scene = std::move(*scene);
}

ContentFiles stored_looks(const Replay& replay) {
    detail::TrackCursor looks(replay, detail::looks_kind.type);
    return looks.chunk() ? looks.read(from_bytes<ContentFiles>) : ContentFiles();
}

}  // namespace lockstep
