#include <lockstep/editor/preview.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep::editor {
namespace {

Problem problem_in(const Error& error, const ContentFiles& files) {
    const ErrorPlace& place = error.place();
    if (!files.contains(place.file)) return {error.what()};
    return {error.cause(), place.file, place.line, place.column};
}

WalkableCells cells_of(const NavGrid& grid) {
    WalkableCells cells{grid.origin(), grid.cell_size(), static_cast<std::uint32_t>(grid.width()),
                        static_cast<std::uint32_t>(grid.height())};
    cells.blocked.reserve(grid.cell_count());
    for (std::int32_t y = 0; y < grid.height(); ++y) {
        for (std::int32_t x = 0; x < grid.width(); ++x) cells.blocked.push_back(grid.blocked({x, y}));
    }
    return cells;
}

}  // namespace

Inspection inspect(const Game& game, const ContentFiles& files, const std::string& level) {
    try {
        const auto simulation =
            game.start({.level = level, .players = game.info.min_players, .content = files});
        const auto* world = dynamic_cast<const World*>(simulation.get());
        if (world == nullptr || !world->rules().has_service<Navigation>()) return {};
        return {.walkable = cells_of(world->service<Navigation>().grid())};
    } catch (const Error& error) {
        return {problem_in(error, files)};
    } catch (const std::exception& error) {
        return {Problem{error.what()}};
    }
}

}  // namespace lockstep::editor
