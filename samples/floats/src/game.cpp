#include <floats/game.hpp>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/math/float.hpp>

#include "wind.hpp"

namespace floats {
namespace {

using namespace lockstep;
using Light = Kite<float>;
using Heavy = Kite<double>;

struct Pad {
    Axis<-100, 100> x, y;
    LOCKSTEP_FIELDS(x, y)
};

struct Settings {
    std::uint32_t kites = 0;
    float pull = 0;
    double swirl = 0;
    LOCKSTEP_FIELDS(kites, pull, swirl)
};

/// The point that the players move, and that all kites are tied to.
struct Anchor {
    double x = 0;
    double y = 0;
    LOCKSTEP_FIELDS(x, y)
};

/// A kite tugs at the anchor, a second after it has strayed.
struct Tug {
    float x = 0;
    float y = 0;
    LOCKSTEP_FIELDS(x, y)
};

void launch(World& world) {
    const Settings& settings = world.service<Content>().settings<Settings>();
    for (std::uint32_t i = 0; i < settings.kites; ++i) {
        const Entity kite = spawn(world, i % 2 == 0 ? Name("light") : Name("heavy"));
        if (i < 2) continue;
        const double angle = world.random("launch", kite).next() * 0x1p-20;
        const Heavy place{8 * fp::cos(angle), 8 * fp::sin(angle), angle};
        if (i % 2 == 0) {
            world.add(kite, Light{static_cast<float>(place.x), static_cast<float>(place.y),
                                  static_cast<float>(angle)});
        } else {
            world.add(kite, place);
        }
    }
}

void steer(World& world) {
    Anchor& anchor = world.global<Anchor>();
    for (std::uint32_t player = 0; player < world.input().players(); ++player) {
        const auto pad = world.input().get<Pad>(player);
        anchor.x = anchor.x * 0.99 + pad.x * 0.002;
        anchor.y = anchor.y * 0.99 + pad.y * 0.002;
    }
}

template <class Number>
void fly(World& world) {
    const Settings& settings = world.service<Content>().settings<Settings>();
    const Anchor anchor = world.global<Anchor>();
    world.each_parallel<Kite<Number>>([&](WorldChunk& /*chunk*/, Entity /*id*/, Kite<Number>& kite) {
        drift<Number>(kite, static_cast<Number>(anchor.x), static_cast<Number>(anchor.y), settings.pull,
                      static_cast<Number>(settings.swirl));
    });
    world.each<const Kite<Number>>([&](const Kite<Number>& kite) {
        if (kite.turns % 16 == 0)
            world.send_after(default_tick_rate, {},
                             Tug{static_cast<float>(kite.x), static_cast<float>(kite.y)});
    });
}

template <class Number>
void show(const World& world, Scene& scene) {
    world.each<const Kite<Number>>([&](Entity id, const Kite<Number>& kite) {
        const Vec2 ahead{Fixed::from_float(fp::cos(kite.heading)), Fixed::from_float(fp::sin(kite.heading))};
        scene.add_entity(id, sizeof(Number) == 4 ? Label("light") : Label("heavy"),
                         {{Fixed::from_float(kite.x), Fixed::from_float(kite.y), 0},
                          Quat::from_heading(atan2(ahead.y, ahead.x))});
    });
}

}  // namespace

Game game() {
    Rules rules;
    add_content(rules);
    rules.element<Light>("Light");
    rules.element<Heavy>("Heavy");
    rules.event<Tug>("Tug");
    rules.global<Anchor>("anchor");
    rules.settings<Settings>();
    rules.bounds("settings.kites", 0, 100'000);
    rules.bounds("settings.pull", 0, 1);
    rules.bounds("settings.swirl", -100, 100);
    rules.stream("launch");
    rules.start(launch);
    rules.system("steer", steer);
    rules.system("light", fly<float>);
    rules.system("heavy", fly<double>);
    rules.on<Tug>([](World& world, Entity /*target*/, const Tug& tug) {
        Anchor& anchor = world.global<Anchor>();
        anchor.x += (tug.x - anchor.x) / 500;
        anchor.y += (tug.y - anchor.y) / 500;
    });
    rules.scene(show<float>);
    rules.scene(show<double>);
    return make_game<Pad>({.name = "floats", .content = content()}, std::move(rules));
}

}  // namespace floats
