#pragma once

#include <map>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/net/server.hpp>

namespace lockstep::net::detail {

/// Sends each tick's scene to a server's thin clients. One that lags skips scenes, but no events. A scene
/// past the limits drops them, and the match goes on.
class SceneService {
public:
    void serve(Time now, Server& server, const Simulation& simulation);

private:
    Scene scene_;
    std::map<PeerId, SceneSender> senders_;
};

}  // namespace lockstep::net::detail
