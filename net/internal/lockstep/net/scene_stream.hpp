#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net {

/// The most items in any one list of a streamed scene, such as its entities or its bones.
inline constexpr std::size_t max_scene_items = std::size_t{1} << 20;
/// The most text in a streamed scene's names, and again in its HUD.
inline constexpr std::size_t max_scene_text_bytes = std::size_t{16} << 20;
/// Skipped ticks' events beyond this many are dropped.
inline constexpr std::size_t max_skipped_events = 4096;

/// Turns one viewer's scenes into messages that hold only what has changed, so that a world at rest costs a
/// few bytes whatever its size. Every message must reach one `SceneReceiver`, in order.
class SceneSender {
public:
    /// For a tick that is not sent: its events go with the next that is.
    void skip(const Scene& scene);
    /// Throws `Error` for a scene past the limits.
    Bytes encode(const Scene& scene);

private:
    Scene sent_;
    Scene skipped_;
};

/// The other end of a `SceneSender`. A new connection needs a new pair.
class SceneReceiver {
public:
    /// The scene that was encoded, with any skipped events before its own. It lasts until the next call.
    /// Throws `Error` for bytes that are malformed or past the limits, and then keeps the last scene.
    const Scene& decode(ByteView message);

private:
    Scene scene_;
    Scene next_;
};

/// Moves the avatar of `slot` by `inputs`: that player's own, from the input of `scene.tick` on. Does nothing
/// without a predictor or an avatar.
void predict_avatar(Scene& scene, std::uint32_t slot, const Predictor& predictor,
                    std::span<const TickInput> inputs);

}  // namespace lockstep::net
