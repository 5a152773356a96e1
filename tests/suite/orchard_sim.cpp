// Serves one of several commits of a small game. Each argument names something that the commit has changed.

#include <set>
#include <string>

#include <lockstep/serve/serve.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/struct_game.hpp>

namespace lockstep::test {
namespace {

std::set<std::string> changes;

struct OrchardPad {
    bool shake = false;
    LOCKSTEP_FIELDS(shake)
};

struct Orchard {
    explicit Orchard(const Setup& /*setup*/) {}

    void step(const TickInput& input) {
        if (changes.contains("throws") && days == 5) throw Error("planted");
        ++days;
        ++blight;
        if (changes.contains("storm")) trees = days == 40 ? 11 : 12;
        if (changes.contains("blight") && blight > 500) return;
        apples +=
            (changes.contains("bumper") && days > 460 ? 2 : 1) + (input.get<OrchardPad>(0).shake ? 1 : 0);
    }

    void check(Violations& found) const {
        if (changes.contains("rotten") && days > 10) found.push_back({"apples are sound", {}, "planted"});
    }

    std::int32_t days = 0;
    std::int32_t apples = 0;
    std::int32_t trees = 12;
    /// On no field list.
    std::int32_t blight = 0;
    LOCKSTEP_FIELDS(days, apples, trees)
};

struct WithBees : Orchard {
    using Orchard::Orchard;
    std::int32_t bees = 7;
    LOCKSTEP_FIELDS(bees, trees, apples, days)
};

struct WithFruit : WithBees {
    using WithBees::WithBees;
    void step(const TickInput& input) {
        Orchard::step(input);
        fruit = apples;
    }
    std::int32_t fruit = 0;
    LOCKSTEP_FIELDS(days, fruit, trees, bees)
};

struct WithoutTrees : Orchard {
    using Orchard::Orchard;
    LOCKSTEP_FIELDS(days, apples)
};

struct WithoutDays : Orchard {
    using Orchard::Orchard;
    LOCKSTEP_FIELDS(apples, trees)
};

Game orchard_game() {
    GameInfo info{.name = "orchard", .tick_rate = changes.contains("60hz") ? 60U : 15U};
    if (changes.contains("declared"))
        info.former_fields = {.renamed = {{"state.apples", "fruit"}},
                              .removed = {"state.trees", "state.days"}};
    if (changes.contains("revised")) info.revisions["harvest"] = {2, "late harvests are larger"};
    if (changes.contains("bees")) return make_game<WithBees, OrchardPad>(info);
    if (changes.contains("fruit")) return make_game<WithFruit, OrchardPad>(info);
    if (changes.contains("no-trees")) return make_game<WithoutTrees, OrchardPad>(info);
    if (changes.contains("no-days")) return make_game<WithoutDays, OrchardPad>(info);
    return make_game<Orchard, OrchardPad>(info);
}

}  // namespace
}  // namespace lockstep::test

int main(int argc, char** argv) {
    lockstep::test::changes = {argv + 1, argv + argc};
    return lockstep::serve(argc, argv, lockstep::test::orchard_game());
}
