#pragma once

#include "physics/grid.hpp"

namespace lockstep::physics {

/// A quadtree for nearest-neighbour searches, stored as levels like a mipmap: the layers that are present in
/// each tile of a grid, in each square of four tiles, and so on up to the whole.
///
/// A search is branch and bound. It starts in the tile of its centre and climbs, at each level descending
/// into the three siblings of the square that it has done. It skips a square that lacks the layers or is
/// farther than the best so far, and stops once the square that it has done holds everything nearer than
/// that.
class LayerPyramid {
public:
    /// `layers` has those of each disc, in the grid's order.
    void build(const Grid& grid, std::span<const Layers> layers);

    Layers all() const { return tiles_.back(); }

    /// Calls `visit(places)` with places that hold each disc of `mask` whose squared distance may be `limit`
    /// or less, near ones early. `visit` may lower the limit.
    template <class Visit>
    void search(const Grid& grid, Point centre, Layers mask, const std::uint64_t& limit, Visit visit) const {
        const Tile home{grid.columns().at(centre.x) >> column_bits, grid.rows().at(centre.y) >> row_bits};
        const Search<Visit> search{*this, grid, centre, home, mask, limit, visit};
        search.climb();
    }

private:
    /// A tile is 8 columns by 4 rows, which is square, since a column is half as wide as a row is high.
    static constexpr std::uint32_t column_bits = 3;
    static constexpr std::uint32_t row_bits = 2;

    struct Tile {
        std::uint32_t x;
        std::uint32_t y;
    };

    /// Below the top, its width and height are even, so that every square has four children.
    struct Level {
        std::uint32_t start;
        std::uint32_t width;
        std::uint32_t height;

        std::size_t place(Tile tile) const { return start + tile.y * width + tile.x; }
    };

    /// Visits each row of a tile on the lowest level.
    template <class Visit>
    static void scan(const Grid& grid, Tile tile, Visit&& visit) {
        const std::uint32_t left = tile.x << column_bits;
        const std::uint32_t right = std::min((tile.x + 1) << column_bits, grid.columns().count());
        const std::uint32_t end = std::min((tile.y + 1) << row_bits, grid.rows().count());
        for (std::uint32_t row = tile.y << row_bits; row < end; ++row)
            visit(Places{grid.starts(row)[left], grid.starts(row)[right]});
    }

    /// Negative inside the tile.
    static Raw outside(const Bands& bands, std::uint32_t tile, std::uint32_t bits, Raw at) {
        const Raw low = bands.edge(tile << bits);
        const Raw high = bands.edge(std::min((tile + 1) << bits, bands.count()));
        return std::max(low - at, at - high);
    }

    template <class Visit>
    struct Search {
        const LayerPyramid& pyramid;
        const Grid& grid;
        Point centre;
        Tile home;
        Layers mask;
        const std::uint64_t& limit;
        Visit& visit;

        bool promising(std::uint32_t level, Tile tile) const {
            if ((pyramid.tiles_[pyramid.levels_[level].place(tile)] & mask) == 0) return false;
            const Raw x = std::max<Raw>(outside(grid.columns(), tile.x, column_bits + level, centre.x), 0);
            const Raw y = std::max<Raw>(outside(grid.rows(), tile.y, row_bits + level, centre.y), 0);
            return squared(Point{x, y}) <= limit;
        }

        bool holds_all_in_range(std::uint32_t level, Tile tile) const {
            const Raw depth = -std::max(outside(grid.columns(), tile.x, column_bits + level, centre.x),
                                        outside(grid.rows(), tile.y, row_bits + level, centre.y));
            return depth > 0 && squared(depth) > limit;
        }

        void climb() const {
            if (promising(0, home)) descend(0, home);
            for (std::uint32_t level = 0; level + 1 < pyramid.levels_.size(); ++level) {
                const Tile searched{home.x >> level, home.y >> level};
                if (holds_all_in_range(level, searched)) return;
                // The four children of a square differ only in the lowest bits of x and y.
                for (std::uint32_t flip = 1; flip < 4; ++flip) {
                    const Tile sibling{searched.x ^ (flip & 1), searched.y ^ (flip >> 1)};
                    if (promising(level, sibling)) descend(level, sibling);
                }
            }
        }

        void descend(std::uint32_t level, Tile tile) const {
            if (level == 0) return scan(grid, tile, visit);
            --level;
            const Tile nearest{2 * tile.x + ((home.x >> level) > 2 * tile.x ? 1U : 0U),
                               2 * tile.y + ((home.y >> level) > 2 * tile.y ? 1U : 0U)};
            for (std::uint32_t flip = 0; flip < 4; ++flip) {
                const Tile child{nearest.x ^ (flip & 1), nearest.y ^ (flip >> 1)};
                if (promising(level, child)) descend(level, child);
            }
        }
    };

    std::vector<Level> levels_;
    std::vector<Layers> tiles_;
};

}  // namespace lockstep::physics
