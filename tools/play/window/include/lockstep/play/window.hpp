#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/net/match.hpp>
#include <lockstep/play/local_match.hpp>
#include <lockstep/present/looks.hpp>

namespace lockstep::play {

struct WindowOptions {
    std::string title;
    std::uint32_t tick_rate = default_tick_rate;
    /// Each of the latch's players' place in the match. Empty for the first places.
    std::vector<std::uint32_t> slots;
    bool top_down = false;
};

/// What the players asked of the window itself.
struct WindowRequests {
    bool quit = false;
    bool toggle_pause = false;
    /// A spectator wants to watch someone else.
    bool next_player = false;
};

/// What a frame shows beside the scene.
struct FrameStatus {
    float blend = 1;
    bool paused = false;
    /// The controls do nothing, so the help leaves them out.
    bool spectating = false;
    /// Lines for the top right corner.
    std::vector<std::string> notes;
    /// Lines for the middle, such as a lobby before the first scene.
    std::vector<std::string> banner;
    /// If this has a picture of its own, that is shown in place of the scene.
    const Simulation* simulation = nullptr;
};

/// The window of a live match: scenes go in, and the players' input comes out through a latch. It knows
/// nothing of where the scenes come from.
class Window {
public:
    /// `latch` must outlive the window. Throws `Error` if there is no display.
    Window(const std::shared_ptr<const present::Looks>& looks, present::InputLatch& latch,
           const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Hands the waiting events to the latch.
    WindowRequests poll();
    /// `kind` says whether things slide to their places, ease there after a rollback, or are there at once.
    void show(const Scene& scene, net::SceneKind kind = net::SceneKind::next);
    /// Turns a local player's view to the player in `slot`.
    void follow(std::uint32_t slot, std::uint32_t view = 0);
    /// Draws one frame, and waits until the next is due.
    void draw(const FrameStatus& status);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Runs frames until the match ends, the players quit, or `cancelled` says so.
void run_match(LocalMatch& match, Window& window, const std::function<bool()>& cancelled);

}  // namespace lockstep::play
