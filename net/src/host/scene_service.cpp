#include "host/scene_service.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

void SceneService::serve(Time now, Server& server, const Simulation& simulation) {
    constexpr std::size_t most_backlog_bytes = 128 << 10;
    const std::vector<SceneViewer> viewers = server.scene_viewers();
    std::erase_if(senders_, [&](const auto& sender) {
        return std::ranges::find(viewers, sender.first, &SceneViewer::peer) == viewers.end();
    });
    if (viewers.empty()) return;
    simulation.scene(scene_);
    for (const SceneViewer& viewer : viewers) {
        SceneSender& sender = senders_[viewer.peer];
        try {
            if (viewer.backlog_bytes > most_backlog_bytes) {
                sender.skip(scene_);
            } else {
                server.send_scene(viewer.peer, sender.encode(scene_));
            }
        } catch (const Error& error) {
            server.kick(now, viewer.peer, error.what());
        }
    }
}

}  // namespace lockstep::net::detail
