#include <array>

#include <lockstep/replay/audit/check.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep {
namespace {

struct CheckRow {
    std::string_view name;
    std::string_view meaning;
};

/// In the order of `Check`.
constexpr std::array<CheckRow, 17> check_rows{{
    {"twin",
     "Two fresh runs disagree, so the game reads something besides its input: a clock, an unseeded "
     "generator, an address or the timing of threads."},
    {"restore",
     "A loaded state plays on differently, so something that matters is missing from the field lists, or a "
     "cache depends on its history."},
    {"rollback",
     "Ticks that were undone left a trace, in a static, an unlisted member or a cache that a restore does "
     "not clear."},
    {"reuse", "An earlier match in the same process left something behind, in a static or a global."},
    {"memory",
     "The state has bytes that were never written: an uninitialised field or variable, or padding."},
    {"addresses",
     "The game depends on where objects lie in memory, as when it sorts by pointer or walks a container "
     "keyed by one."},
    {"locale", "The game parses, formats or compares text by the rules of the user's locale."},
    {"queries",
     "A call that should only read (scene, probe, bot, hash, save or schema) changes the state, a random "
     "stream or a cache that play depends on."},
    {"think", "Thinking early changes play, so `think` writes to the state or depends on when it is called."},
    {"threads",
     "A parallel loop depends on the order of its chunks: it changes something that they share, or reads "
     "what another chunk changes."},
    {"neighbours",
     "Two matches in one process disturb each other, through a global or a static. Lockstep's tools give "
     "each a process; for your own code to be as safe, make the game from Callbacks."},
    {"freed",
     "The game reads memory that has been freed, through a pointer or a reference that outlives its object."},
    {"rounding",
     "The game's floats depend on the rounding or denormal mode, which a driver or a plug-in can change. "
     "Hold a lockstep::DefaultFloatMode in the step of your own Simulation."},
    {"date", "The game reads the date or the time of day. Put what it needs in the setup."},
    {"time-zone", "The game depends on the user's time zone. Use gmtime in place of localtime."},
    {"directories",
     "The game depends on the order in which a folder is listed, which each disk has its own of. Sort the "
     "names."},
    {"unlisted",
     "Play writes a member that is not on its field list, so a load or a rollback loses it. List it, or if "
     "it is "
     "only a cache or a buffer, name it in LOCKSTEP_SCRATCH."},
}};

}  // namespace

std::vector<Check> all_checks() {
    std::vector<Check> checks;
    checks.reserve(check_rows.size());
    for (std::size_t row = 0; row < check_rows.size(); ++row) checks.push_back(static_cast<Check>(row));
    return checks;
}

std::string check_name(Check check) {
    return std::string(check_rows.at(static_cast<std::size_t>(check)).name);
}

Check check_named(const std::string& name) {
    std::vector<std::string> names;
    for (const Check check : all_checks()) {
        if (names.emplace_back(check_name(check)) == name) return check;
    }
    throw Error("unknown check '" + name + "'; " + suggest(name, names));
}

std::string_view check_meaning(Check check) { return check_rows.at(static_cast<std::size_t>(check)).meaning; }

}  // namespace lockstep
