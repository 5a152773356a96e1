#include "commands/render/footage.hpp"

#include <lockstep/replay/wording.hpp>

#include "support/files.hpp"
#include "support/looks.hpp"
#include "support/meter.hpp"

namespace lockstep::cli {

Footage::Footage(const Context& context, const Replay& replay, const std::optional<Game>& game)
    : console_(context.console) {
    if (!game) {
        stored_.emplace(replay);
        looks_ = load_looks(context, stored_looks(replay), replay.header().setup.content);
        return;
    }
    player_.emplace(replay, *game);
    if (!abilities().scene && !abilities().picture) {
        throw Error({replay.path().string()},
                    game->info.name +
                        " gives no scene and no picture, so there is nothing to draw; give the game one");
    }
    looks_ = load_looks(context, game->info.looks, replay.header().setup.content);
    changes_ = changes_since(replay.header(), game->info, player_->recording().schema_changes());
    if (game->info.tick_rate != replay.header().tick_rate)
        doubt_ = "this is not the match that was recorded: the tick rate has changed";
}

const Scene& Footage::at(Tick tick) {
    if (stored_) return stored_->at(tick);
    go_to(tick);
    player_->simulation().scene(scene_);
    return scene_;
}

const Image& Footage::picture(Tick tick, std::uint32_t player) {
    if (pictured_ == tick) return picture_;
    // Every tick of a video is played, and so checked, though not each is shown.
    for (Tick next = pictured_ ? *pictured_ + 1 : tick; next <= tick; ++next) go_to(next);
    player_->simulation().picture(player, picture_);
    pictured_ = tick;
    return picture_;
}

void Footage::go_to(Tick tick) {
    const bool next = tick == player_->tick() + 1;
    bool matches = next && player_->step();
    // After a step that does not match, the seek finds out whether a keyframe is to blame.
    if (!next || (!matches && doubt_.empty()))
        matches =
            player_->seek(player_->replay().last_hashed_tick(tick), Meter(console_, "seeking").callback());
    if (!matches && doubt_.empty()) {
        const std::string when = tick_text(player_->tick(), player_->replay().header().tick_rate);
        const std::string obstacle = player_->check().obstacle;
        doubt_ = obstacle.empty() ? "this is not the match that was recorded: the hash differs at " + when +
                                        "; 'verify' finds the first difference"
                                  : when + " could not be compared with the recording: " + obstacle;
    }
    if (player_->tick() != tick) player_->run_to(tick);
}

}  // namespace lockstep::cli
