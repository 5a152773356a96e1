// Sight is part of the rules, since an order may name only what its player knows of.

#include "frontier.hpp"

namespace frontier {
namespace {

std::int32_t cell_of(const Sight& sight, Fixed coordinate) {
    return (floor_to_int(coordinate) + sight.reach) / Sight::cell_metres;
}

void look_around(World& world) {
    auto& sight = world.global<Sight>();
    for (std::uint8_t& cell : sight.cells) cell &= 0xf0;
    world.each<const Owner, const Pose>([&](Entity id, const Owner& owner, const Pose& pose) {
        const std::int32_t range = ceil_to_int(spec_of<Kind>(world, id).sight / Sight::cell_metres);
        const std::int32_t column = cell_of(sight, pose.position.x);
        const std::int32_t row = cell_of(sight, pose.position.y);
        for (std::int32_t y = std::max(row - range, 0); y <= std::min(row + range, sight.side() - 1); ++y) {
            for (std::int32_t x = std::max(column - range, 0);
                 x <= std::min(column + range, sight.side() - 1); ++x) {
                if ((x - column) * (x - column) + (y - row) * (y - row) <= range * (range + 1))
                    sight.cells[y * sight.side() + x] |= static_cast<std::uint8_t>(0x11 << owner.player);
            }
        }
    });
    world.each<const Pose, Structure>([&](const Pose& pose, Structure& structure) {
        structure.known |= static_cast<std::uint8_t>(sight.at(pose.position.xy()) & 0x0f);
    });
}

}  // namespace

std::uint8_t Sight::at(Vec2 point) const {
    if (point.x < -reach || point.y < -reach) return 0;
    const std::int32_t x = cell_of(*this, point.x);
    const std::int32_t y = cell_of(*this, point.y);
    return x < side() && y < side() ? cells[y * side() + x] : 0;
}

void Sight::validate(const Setup& /*setup*/) const {
    if (reach < 1 || reach > 256 || std::ssize(cells) != std::int64_t{side()} * side())
        throw Error("the grid of sight does not fit the ground");
}

bool knows_of(const World& world, std::uint32_t player, Entity id) {
    if (const auto* structure = world.get<Structure>(id)) return (structure->known >> player & 1) != 0;
    return world.alive(id) && world.global<Sight>().sees(player, place_of(world, id));
}

void add_sight(Rules& rules) {
    rules.start([](World& world) {
        auto& sight = world.global<Sight>();
        sight.reach = world.service<Content>().settings<Settings>().reach;
        sight.cells.resize(static_cast<std::size_t>(sight.side()) * sight.side());
        look_around(world);
    });
    rules.system("sight", look_around);
}

}  // namespace frontier
