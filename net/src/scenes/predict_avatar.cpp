#include <algorithm>

#include <lockstep/net/scene_stream.hpp>

namespace lockstep::net {

void predict_avatar(Scene& scene, std::uint32_t slot, const Predictor& predictor,
                    std::span<const TickInput> inputs) {
    if (!predictor || slot >= scene.avatars.size() || !scene.avatars[slot]) return;
    const auto avatar = std::ranges::find(scene.entities, scene.avatars[slot], &SceneEntity::id);
    if (avatar == scene.entities.end()) return;
    for (const TickInput& input : inputs) predictor(*avatar, input);
}

}  // namespace lockstep::net
