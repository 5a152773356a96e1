#include <list>

#include <lockstep/sim/callback_game.hpp>

#include "parsers/games.hpp"

namespace lockstep::parsers {
namespace {

constexpr std::uint32_t cargo_weights[] = {1, 5};

struct Wagon {
    std::uint32_t miles = 0;
    char name[6] = "wagon";
    Wagon* behind = nullptr;
    const std::uint32_t* cargo = nullptr;
};

void walk_wagons(std::list<Wagon>& wagons, Walk& walk) {
    if (walk.loading()) wagons.clear();
    walk.list("wagons", 1000);
    for (auto wagon = wagons.begin(); walk.item(wagon != wagons.end()); ++wagon) {
        if (wagon == wagons.end()) wagon = wagons.emplace(wagon);
        walk.object(&*wagon);
        walk.pointer("behind", wagon->behind);
        walk.index("cargo", wagon->cargo, cargo_weights, 2);
        if (wagon->cargo == nullptr) continue;
        walk.begin("log");
        walk.field("miles", wagon->miles);
        walk.text("name", wagon->name, sizeof wagon->name);
        walk.end();
    }
}

}  // namespace

Game caravan() {
    const auto wagons = std::make_shared<std::list<Wagon>>();
    return make_game({.name = "caravan"},
                     {.start = [wagons](const Setup&) { wagons->assign(1, {}); },
                      .step =
                          [wagons](const Step& step) {
                              for (const Wagon& wagon : *wagons) {
                                  if (wagon.behind != nullptr && wagon.cargo != nullptr)
                                      wagon.behind->miles += *wagon.cargo;
                              }
                              if (wagons->size() < 8)
                                  wagons->push_back({.behind = wagons->empty() ? nullptr : &wagons->back(),
                                                     .cargo = &cargo_weights[step.tick % 2]});
                          },
                      .walk = [wagons](Walk& walk) { walk_wagons(*wagons, walk); },
                      .walk_loads = true});
}

}  // namespace lockstep::parsers
