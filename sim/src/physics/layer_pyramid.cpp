#include "physics/layer_pyramid.hpp"

namespace lockstep::physics {

void LayerPyramid::build(const Grid& grid, std::span<const Layers> layers) {
    const auto even = [](std::uint32_t count) { return count + count % 2; };
    Level next{0, even(((grid.columns().count() - 1) >> column_bits) + 1),
               even(((grid.rows().count() - 1) >> row_bits) + 1)};
    levels_.assign(1, next);
    while (next.width > 2 || next.height > 2) {
        next = {next.start + next.width * next.height, even(next.width / 2), even(next.height / 2)};
        levels_.push_back(next);
    }
    levels_.push_back({next.start + 4, 1, 1});
    tiles_.clear();
    tiles_.resize(levels_.back().start + 1);

    for (std::uint32_t row = 0; row < grid.rows().count(); ++row) {
        Layers* tiles = &tiles_[levels_.front().place({0, row >> row_bits})];
        const std::uint32_t first = grid.starts(row)[0];
        const std::uint32_t last = grid.starts(row)[grid.columns().count()];
        for (std::uint32_t place = first; place < last; ++place)
            tiles[grid.columns().holding(grid.arrays().x[place]) >> column_bits] |= layers[place];
    }
    for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
        const Level below = levels_[level];
        for (std::uint32_t y = 0; y < below.height; ++y) {
            for (std::uint32_t x = 0; x < below.width; ++x)
                tiles_[levels_[level + 1].place({x / 2, y / 2})] |= tiles_[below.place({x, y})];
        }
    }
}

}  // namespace lockstep::physics
