#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/scene_extras.hpp>

namespace lockstep {

SceneExtras SceneExtras::of(const Scene& scene) {
    SceneExtras extras{.fog = scene.fog};
    for (std::uint32_t i = 0; i < scene.entities.size(); ++i) {
        const SceneEntity& entity = scene.entities[i];
        if (entity.seen_by != PlayerSet::everyone() || entity.health != -1 || entity.progress != -1)
            extras.entities.push_back({i, entity.seen_by, entity.health, entity.progress});
    }
    for (std::uint32_t i = 0; i < scene.events.size(); ++i) {
        if (scene.events[i].seen_by != PlayerSet::everyone())
            extras.events.push_back({i, scene.events[i].seen_by});
    }
    return extras;
}

void SceneExtras::apply(Scene& scene) && {
    const auto item_at = [](auto& items, std::uint32_t index) -> auto& {
        if (index >= items.size()) throw Error("a scene refers to items that it lacks");
        return items[index];
    };
    for (const Item& item : entities) {
        SceneEntity& entity = item_at(scene.entities, item.index);
        entity.seen_by = item.seen_by;
        entity.health = item.health;
        entity.progress = item.progress;
    }
    for (const Item& item : events) item_at(scene.events, item.index).seen_by = item.seen_by;
    if (fog.size() > limits::players) throw Error("a scene has more fogs than there can be players");
    for (const Fog& one : fog) one.check();
    scene.fog = std::move(fog);
}

Bytes encode_scene(const Scene& scene) {
    Bytes bytes = to_bytes(scene);
    const SceneExtras extras = SceneExtras::of(scene);
    if (extras.entities.empty() && extras.events.empty() && extras.fog.empty()) return bytes;
    const Bytes more = to_bytes(extras);
    bytes.insert(bytes.end(), more.begin(), more.end());
    return bytes;
}

Scene decode_scene(ByteView bytes) {
    Source source(bytes);
    Scene scene;
    read_fields(source, scene);
    if (source.remaining() > 0) from_bytes<SceneExtras>(source.take(source.remaining())).apply(scene);
    return scene;
}

}  // namespace lockstep
