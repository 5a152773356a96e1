#include <iostream>
#include <string_view>

#include <lockstep/serve/serve.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "glue.hpp"

using namespace lockstep;

namespace {

struct Stepped : Lander {
    explicit Stepped(const Setup& /*setup*/) {}
    void step(const TickInput& input) { update(*this, input.get<Pad>(0).thrust); }

    static constexpr bool has_fields = false;
    Hash hash() const { return checksum(*this); }
};

struct Named : Stepped {
    using Stepped::Stepped;
    static constexpr bool has_fields = true;
    static constexpr bool can_restore = false;
    LOCKSTEP_FIELDS(height, speed, fuel)
};

struct Loaded : Named {
    using Named::Named;
    static constexpr bool can_restore = true;
};

struct Shown : Loaded {
    using Loaded::Loaded;
    void scene(Scene& out) const {
        const Entity id{.index = 0, .generation = 1};
        out.add_entity(id, "lander", {.position = {0, 0, Fixed::from_float(height)}});
        out.set_avatar(0, id);
    }
};

template <class State>
Game lander_game() {
    return make_game<State, Pad>({.name = "lander", .tick_rate = 60, .max_players = 1});
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view rung = argc > 1 ? argv[1] : "";
    if (rung == "2") return serve(argc - 1, argv + 1, lander_game<Stepped>());
    if (rung == "3") return serve(argc - 1, argv + 1, lander_game<Named>());
    if (rung == "4") return serve(argc - 1, argv + 1, lander_game<Loaded>());
    if (rung == "5") return serve(argc - 1, argv + 1, lander_game<Shown>());
    std::cerr << "The first argument is the rung to serve: 2, 3, 4 or 5.\n";
    return 2;
}
