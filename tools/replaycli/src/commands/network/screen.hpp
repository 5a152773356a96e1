#pragma once

#include <memory>
#include <optional>
#include <string>

#include <lockstep/net/match.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// What a window says that its match does not know.
struct Notices {
    /// Shown while there is no scene yet.
    std::string lobby;
    /// The last desync, while it is news.
    std::string desync;
};

/// The window of a network match. It is an interface so that a build without SFML needs none of it.
class Screen {
public:
    virtual ~Screen() = default;

    /// Call it once the handshake has succeeded. A spectator has no slot.
    virtual void take_seat(const ReplayHeader& header, const std::vector<std::uint32_t>& slots) = 0;
    virtual void show(const Scene& scene, net::SceneKind kind) = 0;
    /// The values and commands that the devices give for one tick.
    virtual void steer(const net::InputRequest& request, TickInput& input) = 0;
    /// Reads the devices and draws one frame. Returns false if the player wants to go.
    virtual bool frame(net::Match& match, const net::ClientStatus& status, net::Time now,
                       const Notices& notices) = 0;
};

/// Throws `Error`, which mentions `--headless`, if no window can be opened.
void require_screen();

/// It needs the game's name, tick rate, controls and looks, and uses its commander.
std::unique_ptr<Screen> open_screen(const Context& context, const Game& game);

}  // namespace lockstep::cli
