#include <exception>
#include <iostream>

#include <lockstep/replay/recorder.hpp>

#include "glue.hpp"

namespace {

/// Stands in for a keyboard.
Pad read_pad(int frame) { return {.thrust = frame >= 120 && frame < 180}; }

void play(const char* path) {
    Lander lander;
    const lockstep::ReplayHeader header{
        .game = "lander", .tick_rate = 60, .controls = lockstep::controls_of<Pad>()};
    lockstep::Recorder recorder(path, header, checksum(lander));
    lockstep::TickInput input(1, header.controls);
    for (int frame = 0; frame < 300; ++frame) {
        input.set(0, read_pad(frame));
        update(lander, recorder.add_input(input).get<Pad>(0).thrust);
        recorder.add_hash(checksum(lander));
    }
    recorder.close();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        play(argc > 1 ? argv[1] : "lander.replay");
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
