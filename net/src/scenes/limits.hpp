#pragma once

#include <algorithm>
#include <string>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

inline void check_scene_limit(std::uint64_t count, std::uint64_t limit, const char* what) {
    if (count <= limit) return;
    throw Error("a scene has " + std::to_string(count) + ' ' + what + "; the limit is " +
                std::to_string(limit));
}

inline void check_scene_items(std::uint64_t count) {
    check_scene_limit(count, max_scene_items, "items in one list");
}

/// Both ends check the same, so that a receiver takes all that a sender gives.
inline void check_scene_limits(const Scene& scene) {
    check_scene_items(
        std::max({scene.entities.size(), scene.bones.size(), scene.states.size(), scene.events.size(),
                  scene.data.size(), scene.hud.size(), scene.names.entries().size()}));
    check_scene_limit(scene.avatars.size(), lockstep::limits::players, "avatars");
    std::uint64_t name_bytes = 0;
    for (const auto& [name, text] : scene.names.entries()) name_bytes += text.size();
    check_scene_limit(name_bytes, max_scene_text_bytes, "bytes of names");
    std::uint64_t hud_bytes = 0;
    for (const HudValue& value : scene.hud) hud_bytes += value.text.size();
    check_scene_limit(hud_bytes, max_scene_text_bytes, "bytes of HUD text");
}

}  // namespace lockstep::net::detail
