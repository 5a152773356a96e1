#pragma once

#include <memory>
#include <optional>

#include <lockstep/present/looks.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/scenes.hpp>

#include "frame/command.hpp"

namespace lockstep::cli {

/// A replay's scenes and looks: from its game if that is at hand, and otherwise those that it stores.
class Footage {
public:
    /// Throws `Error` if there are no scenes to be had.
    Footage(const Context& context, const Replay& replay);

    const std::shared_ptr<const present::Looks>& looks() const { return looks_; }
    /// The scene of `tick`, until the next call.
    const Scene& at(Tick tick);
    /// The first tick asked for whose state did not have the recorded hash.
    std::optional<Tick> mismatch() const { return mismatch_; }

private:
    Console& console_;
    std::optional<Player> player_;
    std::optional<SceneCursor> stored_;
    std::shared_ptr<const present::Looks> looks_;
    Scene scene_;
    std::optional<Tick> mismatch_;
};

}  // namespace lockstep::cli
