#pragma once

#include <memory>
#include <optional>

#include <lockstep/present/looks.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/scenes.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// A replay's scenes and looks: from its game if that is at hand, and otherwise those that it stores.
class Footage {
public:
    /// Throws `Error` if there is nothing to draw.
    Footage(const Context& context, const Replay& replay, const std::optional<Game>& game);

    const std::shared_ptr<const present::Looks>& looks() const { return looks_; }
    /// The scene of `tick`, until the next call.
    const Scene& at(Tick tick);
    Abilities abilities() const {
        return player_ ? player_->simulation().abilities() : Abilities{.scene = true};
    }
    /// What the game itself draws for `player` at `tick`, until the next call.
    const Image& picture(Tick tick, std::uint32_t player);
    /// Why the scenes so far are not known to be those of the recorded match; empty if they are.
    const std::string& doubt() const { return doubt_; }
    /// What has changed since the recording, as `changes_since` gives it.
    const std::vector<std::string>& changes() const { return changes_; }

private:
    void go_to(Tick tick);

    Console& console_;
    std::optional<Player> player_;
    std::optional<SceneCursor> stored_;
    std::shared_ptr<const present::Looks> looks_;
    Scene scene_;
    Image picture_;
    std::optional<Tick> pictured_;
    std::string doubt_;
    std::vector<std::string> changes_;
};

}  // namespace lockstep::cli
