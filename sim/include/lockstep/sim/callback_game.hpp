#pragma once

/// A game that keeps its state where it has always been, such as in globals. See docs/reference/walks.md.

#include <functional>
#include <memory>

#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/fields/walk.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep {

/// What `Callbacks::step` is to do.
struct Step {
    const TickInput& input;
    /// That of the state before.
    Tick tick = 0;
    /// The game has stepped from this tick before, so this is a rollback or a seek, and should make no sound.
    bool repeated = false;
};

/// The functions of a game with one match at a time. It needs `checksum` or `walk`; each of the rest adds an
/// ability. Any may throw.
struct Callbacks {
    /// Begins a match, whatever came before.
    std::function<void(const Setup&)> start;
    std::function<void(const Step&)> step;
    /// The game's own, which replays then store as it is. Without it the hash is that of the fields.
    std::function<Hash()> checksum;
    /// Names the state, for hashes, dumps and diffs.
    std::function<void(Walk&)> walk;
    /// The walk names all that affects play, and can load it.
    bool walk_loads = false;
    /// The game's own save states, in place of a walk that loads. The first appends one. Their bytes are
    /// never hashed or compared.
    std::function<void(Bytes&)> save_state;
    std::function<void(ByteView)> load_state;
    std::function<void(Scene&)> scene;
    std::function<void(std::uint32_t player, Image&)> picture;
};

/// Runs `Callbacks` as a `Game`. Its simulations take turns: when another is used, the last one is saved, and
/// loaded again when its turn comes. If the game cannot load, the last one is lost, and using it throws
/// `Error`. All must be used from one thread at a time.
class CallbackGame {
public:
    /// Throws `Error` if the callbacks do not fit together.
    CallbackGame(GameInfo info, Callbacks callbacks);

    const Game& game() const { return game_; }

    /// For recording from the game's own loop: a simulation of the match that the game has just started by
    /// itself. Its `step` only counts the tick.
    std::unique_ptr<Simulation> follow(const Setup& setup) const;

private:
    struct Shared;
    class Match;

    std::shared_ptr<Shared> shared_;
    Game game_;
};

inline Game make_game(GameInfo info, Callbacks callbacks) {
    return CallbackGame(std::move(info), std::move(callbacks)).game();
}

}  // namespace lockstep
