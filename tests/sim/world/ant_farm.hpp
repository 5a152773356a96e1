#pragma once

#include <lockstep/sim/world.hpp>

/// A small game that keeps every part of a world's state busy.
namespace lockstep::test {

struct Ant {
    std::int32_t age = 0;
    std::int32_t food = 0;
    LOCKSTEP_FIELDS(age, food)
};

struct Load {
    bool heavy = false;
    std::int64_t grams = 0;
    LOCKSTEP_FIELDS(heavy, grams)
};

struct Queen {};

struct Feed {
    std::int32_t food = 0;
    LOCKSTEP_FIELDS(food)
};

struct Expire {};

struct Census {
    std::map<std::int32_t, std::int32_t> deaths_by_food;
    LOCKSTEP_FIELDS(deaths_by_food)
};

inline void add_ant_types(Rules& rules) {
    rules.element<Ant>("Ant");
    rules.element<Load>("Load");
    rules.element<Queen>("Queen");
    rules.event<Feed>("Feed");
    rules.event<Expire>("Expire");
    rules.global<Census>("census");
    rules.stream("births");
    rules.stream("work");
}

inline void add_ant_life(Rules& rules) {
    rules.start([](World& world) { world.spawn(Queen{}); });
    rules.system("births", [](World& world) {
        world.each<const Queen>([&](Entity queen, const Queen&) {
            for (std::uint32_t born = world.random("births", queen).below(5); born != 0; --born) {
                const Entity ant = world.spawn(Ant{});
                world.send_after(1 + world.random("births", queen).below(20), ant, Expire{});
            }
        });
    });
    rules.system("work", [](World& world) {
        world.each<Ant, const Load*>([&](Entity id, Ant& ant, const Load* load) {
            ++ant.age;
            if (world.random("work", id).below(4) != 0) return;
            if (load == nullptr) return world.add(id, Load{true, ant.age});
            world.remove<Load>(id);
            world.send_after(2, id, Feed{1});
        });
    });
    rules.on<Feed, Ant>([](World&, Entity, Ant& ant, const Feed& feed) { ant.food += feed.food; });
    rules.on<Expire, const Ant>([](World& world, Entity id, const Ant& ant, const Expire&) {
        ++world.global<Census>().deaths_by_food[std::min(ant.food, 1)];
        world.destroy(id);
    });
}

inline Rules ant_types() {
    Rules rules;
    add_ant_types(rules);
    return rules;
}

inline Rules ant_farm() {
    Rules rules = ant_types();
    add_ant_life(rules);
    return rules;
}

inline Hash run(World& world, Tick ticks) {
    for (; ticks != 0; --ticks) world.step({});
    return world.hash();
}

}  // namespace lockstep::test
