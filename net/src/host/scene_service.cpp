#include "host/scene_service.hpp"

#include <algorithm>

namespace lockstep::net::detail {

void SceneService::serve(Server& server, const Simulation& simulation) {
    constexpr std::size_t most_backlog_bytes = 128 << 10;
    const std::vector<SceneViewer> viewers = server.scene_viewers();
    std::erase_if(senders_, [&](const auto& sender) {
        return std::ranges::find(viewers, sender.first, &SceneViewer::peer) == viewers.end();
    });
    if (viewers.empty()) return;
    simulation.scene(scene_);
    for (const SceneViewer& viewer : viewers) {
        SceneSender& sender = senders_[viewer.peer];
        if (viewer.backlog_bytes > most_backlog_bytes) {
            sender.skip(scene_);
        } else {
            server.send_scene(viewer.peer, sender.encode(scene_));
        }
    }
}

}  // namespace lockstep::net::detail
