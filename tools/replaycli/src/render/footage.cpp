#include "render/footage.hpp"

#include "frame/meter.hpp"
#include "match/games.hpp"
#include "match/looks.hpp"

namespace lockstep::cli {

Footage::Footage(const Context& context, const Replay& replay) : console_(context.console) {
    const std::optional<Game> game =
        replay.has_scenes() ? find_game(context, replay) : require_game(context, replay);
    if (!game) {
        stored_.emplace(replay);
        looks_ = load_looks(context, stored_looks(replay));
        return;
    }
    player_.emplace(replay, *game);
    if (!player_->simulation().abilities().scene) {
        throw Error(replay.path().string() + ": " + game->info.name +
                    " gives no scene, so there is nothing to draw; give the game a scene function");
    }
    looks_ = load_looks(context, game->info.looks);
}

const Scene& Footage::at(Tick tick) {
    if (stored_) return stored_->at(tick);
    const bool matches = tick == player_->tick() + 1
                             ? player_->step()
                             : player_->seek(tick, Meter(console_, "seeking").callback());
    if (!matches && !mismatch_) mismatch_ = tick;
    player_->simulation().scene(scene_);
    return scene_;
}

}  // namespace lockstep::cli
