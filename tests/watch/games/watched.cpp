// A plain struct, or with the argument `world` or `marching`, a World. FAULT names the one fault that is on.

#include <cstdlib>
#include <filesystem>
#include <map>

#include <lockstep/lockstep.hpp>
#include <lockstep/serve/serve.hpp>
#include <lockstep/world.hpp>
#ifdef WITH_SCRIPTS
#include <lockstep/script/script.hpp>
#include <lockstep/sim/content.hpp>
#endif

namespace watched {

using namespace lockstep;
using std::int32_t;

const std::string fault = std::getenv("FAULT") != nullptr ? std::getenv("FAULT") : "";

int32_t amount(const char* name) { return fault == name ? 8 : 7; }

/// As an old game finds its mods, before `main`'s serving begins.
int32_t first_mod() {
    return fault == "directories" ? std::filesystem::directory_iterator("mods")->path().filename().string()[0]
                                  : 0;
}

struct Pad {
    bool fire = false;
    LOCKSTEP_FIELDS(fire)
};

struct Crate {
    int32_t id = 0;
    int32_t weight = 0;
    std::uint8_t kind = 1;
    int32_t shelf = 5;
    /// Off the list.
    int32_t opened = 0;
    LOCKSTEP_FIELDS(id, weight, kind, shelf)
};

void stow(std::vector<Crate>& crates, int32_t weight) {
    Crate& crate = crates.emplace_back();
    crate.id = 1000 + static_cast<int32_t>(crates.size());
    crate.weight = weight;  // planted: vector
}

struct Depot {
    explicit Depot(const Setup& /*setup*/) {}

    void step(const TickInput& /*input*/) {
        ++now;
        begin_system("early");
        gold += 3;
        buffer.assign(now, 1);
        begin_system("rules");
        if (now == 10) rules();
        if (now == 15 && fault == "item") gold += crates.at(3).opened;
        begin_system("late");
        gold += now % 2;
    }

    void rules() {
        stow(crates, amount("vector"));
        for (int count = 0; count < 40; ++count) stow(crates, 1);
        crates.at(20).shelf = amount("erased");  // planted: erased
        crates.erase(crates.begin() + 10);
        if (fault == "optional") boss = 4;  // planted: optional
        scores["red"] = 4;
        scores["blue"] += amount("map");                                     // planted: map
        if (fault == "entry") scores["green"] = 9;                           // planted: entry
        if (fault == "item" || fault == "dormant") crates.at(3).opened = 1;  // hidden: item
        if (fault == "crash") std::abort();                                  // planted: crash
        if (fault == "overflow") reach = reach * (reach + 1);                // planted: overflow
        gold += mod;                                                         // planted: directories
    }

    static inline int32_t mod = 0;

    int32_t now = 0;
    int32_t gold = 0;
    Fixed reach = 190;
    std::vector<Crate> crates;
    std::map<std::string, int32_t> scores;
    std::optional<int32_t> boss;
    LOCKSTEP_FIELDS(now, gold, reach, crates, scores, boss)

    std::vector<int32_t> buffer;
    LOCKSTEP_SCRATCH(buffer)
};

struct Health {
    int32_t points = 10;
    int32_t most = 33;
    int32_t armour = 44;
    LOCKSTEP_FIELDS(points, most, armour)
};

struct Burning {
    int32_t ticks = 3;
    LOCKSTEP_FIELDS(ticks)
};

void burn(World& world) {
    if (world.tick() != 9) return;
    world.each<Health>([&](Entity id, Health& health) {
        health.points -= amount("table");  // planted: table
        world.add(id, Burning{});
    });
    world.spawn(Health{amount("spawn")});                     // planted: spawn
    if (fault == "entity") world.spawn(Health{}, Burning{});  // planted: entity
}

/// Rows move after the faulty write: by a sort on both sides or on one, or to fill a gap on one side.
Game marching_game() {
    Rules rules;
    rules.element<Health>("Health");
    rules.element<Pose>("Pose");
    rules.start([](World& world) {
        for (int32_t i = 0; i < 40; ++i) world.spawn(Health{100 + i}, Pose{{100 - i, 0, 0}, {}});
    });
    rules.system("march", [](World& world) {
        if (world.tick() != 9) return;
        const int32_t stride = 5 * amount("sorted");
        const int32_t harm = amount("swapped") + amount("unsorted");
        world.each<Health, Pose>([&](Entity id, Health& health, Pose& pose) {
            if (id.index == 3 && fault == "swapped") world.destroy(id);
            if (id.index != 39) return;
            pose.position.x += stride;  // planted: sorted
            health.points -= harm;      // planted: marched
        });
        if (fault != "unsorted") world.sort_by_position();
    });
    return make_game<Pad>({.name = "marching"}, rules);
}

Game world_game() {
    Rules rules;
    GameInfo info{.name = "world"};
    rules.element<Health>("Health");
    rules.element<Burning>("Burning");
#ifdef WITH_SCRIPTS
    add_content(rules);
#endif
    rules.start([](World& world) { world.spawn(Health{}); });
    rules.system("burn", burn);
#ifdef WITH_SCRIPTS
    add_scripts(rules);
    const auto number = [](const char* name) { return std::to_string(amount(name)); };
    info.levels = {"camp"};
    info.content = {{"camp.toml", "[level.camp]\nscript = \"camp.lua\"\n"},
                    {"camp.lua",
                     "local function twice(n) return 2 * n end\n"
                     "function on_tick()\n"
                     "    if tick() ~= 11 then return end\n"
                     "    state.gold = 1\n"
                     "    state.gold = state.gold + twice(" +
                         number("state") +
                         ")\n"
                         "    state.gold = state.gold + 1\n"
                         "    set(entities('Health')[1], 'Health.armour', " +
                         number("set") +
                         ")\n"
                         "end\n"}};
#endif
    return make_game<Pad>(std::move(info), std::move(rules));
}

}  // namespace watched

int main(int argc, char** argv) {
    using namespace watched;
    Depot::mod = first_mod();
    if (argc > 1 && std::string_view(argv[1]) == "marching") return serve(argc, argv, marching_game());
    return serve(argc, argv, argc > 1 ? world_game() : make_game<Depot, Pad>({.name = "depot"}));
}
