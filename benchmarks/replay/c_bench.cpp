#include <lockstep/lockstep.h>
#include <lockstep/lockstep.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep::bench {
namespace {

struct Mote {
    std::int32_t x = 0, y = 0, dx = 1, dy = 2;
    std::int16_t life = 0;
    std::uint8_t kind = 0;
    LOCKSTEP_FIELDS(x, y, dx, dy, life, kind)
};

struct MotePad {
    Axis<-1, 1> wind;
    LOCKSTEP_FIELDS(wind)
};

/// The same rules and state for both APIs.
struct Motes {
    explicit Motes(const Setup& setup) : motes(setup.seed) {}

    void blow(std::int32_t wind) {
        for (Mote& mote : motes) {
            mote.x += mote.dx + wind;
            mote.y += mote.dy;
            ++mote.life;
        }
    }
    void step(const TickInput& input) { blow(input.values(0)[0]); }

    std::vector<Mote> motes;
    LOCKSTEP_FIELDS(motes)
};

constexpr std::int32_t mote_ticks = 5000;

void record_motes_in_cpp(const std::filesystem::path& path, std::uint64_t count) {
    const Game game = make_game<Motes, MotePad>({.name = "motes"});
    const ReplayHeader header = make_header(game.info, {.seed = count});
    const auto match = game.start(header.setup);
    Recorder recorder(path, header, *match);
    TickInput input(1, header.controls);
    for (std::int32_t tick = 0; tick < mote_ticks; ++tick) {
        input.values(0)[0] = tick % 3 - 1;
        recorder.step(*match, input);
    }
    recorder.close();
}

void record_motes_in_c(const std::filesystem::path& path, std::uint64_t count) {
    Motes state({.seed = count});
    const lockstep_control controls[] = {{"wind", -1, 1}, {}};
    lockstep_game_def def{.size = sizeof def, .name = "motes", .controls = controls, .user = &state};
    def.walk = [](void* user, lockstep_walk* w) {
        std::vector<Mote>& motes = static_cast<Motes*>(user)->motes;
        Mote* const all = motes.data();
        const std::size_t size = motes.size();
        lockstep_list(w, "motes", UINT32_MAX);
        for (std::size_t i = 0; LOCKSTEP_ITEM(w, i < size); ++i)
            LOCKSTEP_MEMBERS(w, &all[i], x, y, dx, dy, life, kind);
    };
    lockstep_game* game = lockstep_create_game(&def);
    const lockstep_setup setup{.size = sizeof setup, .seed = count};
    lockstep_recorder* recorder = lockstep_record(game, path.string().c_str(), &setup, nullptr);
    for (std::int32_t tick = 0; tick < mote_ticks; ++tick) {
        const std::int32_t wind = tick % 3 - 1;
        const lockstep_input input{.size = sizeof input, .values = &wind};
        if (lockstep_record_input(recorder, &input) != LOCKSTEP_OK) throw Error(lockstep_error());
        state.blow(wind);
        if (lockstep_record_step(recorder) != LOCKSTEP_OK) throw Error(lockstep_error());
    }
    if (lockstep_close(recorder) != LOCKSTEP_OK || lockstep_close(game) != LOCKSTEP_OK)
        throw Error(lockstep_error());
}

void record_through_c_vs_cpp(benchmark::State& state) {
    const test::TempDir folder;
    const auto count = static_cast<std::uint64_t>(state.range(0));
    compare(
        state, [&] { record_motes_in_c(folder / "c.replay", count); },
        [&] { record_motes_in_cpp(folder / "cpp.replay", count); }, WarmUp::no);
    if (Replay(folder / "c.replay").hash(mote_ticks) != Replay(folder / "cpp.replay").hash(mote_ticks))
        throw Error("the two APIs give different hashes");
    at_most(state, "ratio", 1.1);
}
BENCHMARK(record_through_c_vs_cpp)->Arg(10)->Arg(1000)->Iterations(31);

}  // namespace
}  // namespace lockstep::bench
