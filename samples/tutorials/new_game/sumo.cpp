#include "sumo.hpp"

#include <lockstep/sim/struct_game.hpp>

using namespace lockstep;

namespace {

struct Pad {
    Axis<-1, 1> x, y;
    LOCKSTEP_FIELDS(x, y)
};

struct Wrestler {
    Vec2 position;
    std::int32_t falls = 0;
    LOCKSTEP_FIELDS(position, falls)
};

struct Sumo {
    std::vector<Wrestler> wrestlers{{.position = {-2, 0}}, {.position = {2, 0}}};
    LOCKSTEP_FIELDS(wrestlers)

    explicit Sumo(const Setup& /*setup*/) {}

    void step(const TickInput& input) {
        for (std::uint32_t player = 0; player < 2; ++player) {
            const auto pad = input.get<Pad>(player);
            const Vec2 stride = Vec2{pad.x, pad.y} * 0.25_fx;
            Wrestler& self = wrestlers.at(player);
            Wrestler& rival = wrestlers.at(1 - player);
            self.position += stride;
            if (distance(self.position, rival.position) < 1) rival.position += stride * 2;
            if (length(self.position) > 5) self = {.falls = self.falls + 1};
        }
    }

    void scene(Scene& out) const {
        for (std::uint32_t player = 0; player < 2; ++player) {
            const auto& [position, falls] = wrestlers.at(player);
            const Entity id{.index = player, .generation = 1};
            const Pose pose{.position = {position.x, position.y, 0}};
            out.add_entity(id, "wrestler", pose).teleports = static_cast<std::uint16_t>(falls);
            out.set_avatar(player, id);
            out.add_hud(player, "falls", falls);
        }
    }
};

}  // namespace

Game sumo_game() { return make_game<Sumo, Pad>({.name = "sumo", .min_players = 2, .max_players = 2}); }
