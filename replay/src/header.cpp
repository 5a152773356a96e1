#include <fmt/format.h>

#include <lockstep/replay/header.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {

void ReplayHeader::check() const {
    const auto expect = [](const char* what, std::uint64_t value, std::uint32_t least, std::uint32_t most) {
        if (value >= least && value <= most) return;
        throw Error(fmt::format("the {} is {}, outside {} to {}", what, value, least, most));
    };
    expect("tick rate", tick_rate, 1, limits::tick_rate);
    expect("number of players", setup.players, 0, limits::players);
    expect("number of player names", player_names.size(), 0, setup.players);
    expect("first tick", first_tick, 0, limits::last_tick);
    expect("hash interval", hash_interval, 1, limits::last_tick);
    check_controls(controls);
    check_commands(commands);
    if (schema) schema->check();
}

void ReplayHeader::set_build(const GameInfo& recording) {
    version = recording.version;
    build = recording.build;
    revisions = recording.revisions;
    if (!recording.commands.empty()) commands = recording.commands;
}

ReplayHeader make_header(const GameInfo& game, const Setup& setup) {
    return {.game = game.name,
            .version = game.version,
            .build = game.build,
            .tick_rate = game.tick_rate,
            .setup = complete_setup(game, setup),
            .controls = game.controls,
            .revisions = game.revisions,
            .commands = game.commands};
}

}  // namespace lockstep
