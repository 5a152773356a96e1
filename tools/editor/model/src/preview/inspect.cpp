#include <charconv>

#include <lockstep/editor/preview.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep::editor {
namespace {

/// Errors in content start with `FILE:LINE:COLUMN: `, and those in scripts with `FILE:LINE: `.
Problem problem_in(std::string_view message, const ContentFiles& files) {
    for (const auto& [file, text] : files) {
        if (!message.starts_with(file + ':')) continue;
        Problem problem{.file = file};
        const char* next = message.data() + file.size();
        const char* const end = message.data() + message.size();
        for (std::uint32_t* number : {&problem.line, &problem.column}) {
            if (next == end || *next != ':') break;
            const auto [after, error] = std::from_chars(next + 1, end, *number);
            if (error == std::errc()) next = after;
        }
        while (next != end && (*next == ':' || *next == ' ')) ++next;
        problem.message.assign(next, end);
        return problem;
    }
    return {std::string(message)};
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
    } catch (const std::exception& error) {
        return {problem_in(error.what(), files)};
    }
}

}  // namespace lockstep::editor
