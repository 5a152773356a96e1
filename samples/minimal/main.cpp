#include <minimal/game.hpp>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>

int main() {  // Records a minute of two bots, then replays the file and compares every hash.
    using namespace lockstep;
    const Game game = minimal::game();
    const Setup setup{.seed = 7, .players = 2};
    const auto match = game.start(setup);
    Recorder recorder("minimal.replay", make_header(game.info, setup), *match);
    Bots bots(setup.seed, setup.players, game.info.controls);
    while (match->tick() < 900) recorder.step(*match, bots.next(*match));
    recorder.close();
    return verify(Replay("minimal.replay"), game).ok() ? 0 : 1;
}
