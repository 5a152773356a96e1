// A tool with a game inside whose state is a global, which a new match resets only if it is called `reset`.
#include <cstdlib>

#include <lockstep/cli/run.hpp>
#include <lockstep/lockstep.hpp>

namespace {

struct Pad {
    lockstep::Axis<0, 3> push;
    LOCKSTEP_FIELDS(push)
};

std::uint64_t total = 0;

template <bool Resets>
struct Global {
    explicit Global(const lockstep::Setup& setup) { total = (Resets ? 0 : total) + setup.seed + 1; }
    void step(const lockstep::TickInput& input) {
        total = total * 3 + static_cast<std::uint64_t>(std::int32_t{input.get<Pad>(0).push});
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("total", total);
    }
};

/// Its list is empty at the start, and then has items of two shapes. The environment picks another build: one
/// that drifts, has a checksum that misses `total`, or leaves that out of the walk.
lockstep::Game unlike_game() {
    const std::uint64_t stride = std::getenv("DRIFT") != nullptr ? 2 : 1;
    lockstep::Callbacks game{.start = [](const lockstep::Setup&) { total = 0; },
                             .step = [stride](const lockstep::Step&) { total += stride; },
                             .walk_loads = true};
    game.walk = [](lockstep::Walk& walk) {
        if (std::getenv("NO_TOTAL") == nullptr) walk.field("total", total);
        walk.list("things", 2);
        for (int i = 0; walk.item(total > 0 && i < 2); ++i) walk.value(i == 0 ? "a" : "b", i);
    };
    if (std::getenv("CHECKSUM") != nullptr) game.checksum = [] { return lockstep::Hash{7}; };
    return lockstep::make_game({"unlike"}, game);
}

}  // namespace

int main(int argc, char** argv) {
    return lockstep::cli::run(argc, argv,
                              {lockstep::make_game<Global<true>, Pad>({"reset"}),
                               lockstep::make_game<Global<false>, Pad>({"leftover"}), unlike_game()});
}
