// A shipped game: it records and verifies, and links none of the tools.

#include <lockstep/replay.hpp>
#include <lockstep/world.hpp>

#include "counter.hpp"

int main() {
    const lockstep::Game game = outside::game();
    const lockstep::ReplayHeader header = lockstep::make_header(game.info, {});
    const auto simulation = game.start(header.setup);
    lockstep::Recorder recorder("shipped.replay", header, *simulation);
    while (recorder.tick() < 10) recorder.step(*simulation, lockstep::TickInput(1, header.controls));
    recorder.close();
    return lockstep::verify(lockstep::Replay("shipped.replay"), game).ok() ? 0 : 1;
}
