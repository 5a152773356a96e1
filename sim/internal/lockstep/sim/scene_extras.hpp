#pragma once

#include <vector>

#include <lockstep/sim/scene.hpp>

namespace lockstep {

/// What a scene has beyond its field list, in the form in which that is stored and sent through a pipe.
struct SceneExtras {
    /// For an entity or an event that is not at its defaults. An event has no bars.
    struct Item {
        std::uint32_t index = 0;
        PlayerSet seen_by;
        Fixed health = -1;
        Fixed progress = -1;
        LOCKSTEP_FIELDS(index, seen_by, health, progress)
    };

    std::vector<Item> entities;
    std::vector<Item> events;
    std::vector<Fog> fog;

    static SceneExtras of(const Scene& scene);
    /// For a scene that has none yet. Throws `Error` if they do not fit it.
    void apply(Scene& scene) &&;

    LOCKSTEP_FIELDS(entities, events, fog)
};

/// Its fields, and then its extras if it has any.
Bytes encode_scene(const Scene& scene);
/// Throws `Error` for bad bytes.
Scene decode_scene(ByteView bytes);

}  // namespace lockstep
