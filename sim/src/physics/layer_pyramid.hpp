#pragma once

#include "physics/grid.hpp"

namespace lockstep::physics {

/// The layers that are present in each tile of a grid, in each square of four tiles, and so on up to the
/// whole.
class LayerPyramid {
public:
    /// `layers` has those of each disc, in the grid's order.
    void build(const Grid& grid, std::span<const Layers> layers);

    /// Calls `visit(place)` for each disc of `mask` whose squared distance may be `limit` or less, near ones
    /// early. `visit` may lower the limit.
    template <class Visit>
    void search(const Grid& grid, Point centre, Layers mask, const std::uint64_t& limit, Visit visit) const {
        const Tile home{grid.columns().at(centre.x) >> column_bits, grid.rows().at(centre.y) >> row_bits};
        const Search<Visit> search{*this, grid, centre, home, mask, limit, visit};
        search.climb();
    }

private:
    static constexpr std::uint32_t column_bits = 3;
    static constexpr std::uint32_t row_bits = 2;

    struct Tile {
        std::uint32_t x;
        std::uint32_t y;
    };

    /// Below the top, its width and height are even, so that every square has four children.
    struct Floor {
        std::uint32_t start;
        std::uint32_t width;
        std::uint32_t height;

        std::size_t place(Tile tile) const { return start + tile.y * width + tile.x; }
    };

    /// Calls `visit(place)` for the discs of a tile on the lowest floor.
    template <class Visit>
    static void scan(const Grid& grid, Tile tile, Visit&& visit) {
        const std::uint32_t left = tile.x << column_bits;
        const std::uint32_t right = std::min((tile.x + 1) << column_bits, grid.columns().count());
        const std::uint32_t end = std::min((tile.y + 1) << row_bits, grid.rows().count());
        for (std::uint32_t row = tile.y << row_bits; row < end; ++row) {
            const std::uint32_t last = grid.starts(row)[right];
            for (std::uint32_t place = grid.starts(row)[left]; place < last; ++place) visit(place);
        }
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

        bool promising(std::uint32_t floor, Tile tile) const {
            if ((pyramid.tiles_[pyramid.floors_[floor].place(tile)] & mask) == 0) return false;
            const Raw x = std::max<Raw>(outside(grid.columns(), tile.x, column_bits + floor, centre.x), 0);
            const Raw y = std::max<Raw>(outside(grid.rows(), tile.y, row_bits + floor, centre.y), 0);
            return squared(Point{x, y}) <= limit;
        }

        bool holds_all_in_range(std::uint32_t floor, Tile tile) const {
            const Raw depth = -std::max(outside(grid.columns(), tile.x, column_bits + floor, centre.x),
                                        outside(grid.rows(), tile.y, row_bits + floor, centre.y));
            return depth > 0 && squared(depth) > limit;
        }

        void climb() const {
            if (promising(0, home)) descend(0, home);
            for (std::uint32_t floor = 0; floor + 1 < pyramid.floors_.size(); ++floor) {
                const Tile searched{home.x >> floor, home.y >> floor};
                if (holds_all_in_range(floor, searched)) return;
                for (std::uint32_t flip = 1; flip < 4; ++flip) {
                    const Tile sibling{searched.x ^ (flip & 1), searched.y ^ (flip >> 1)};
                    if (promising(floor, sibling)) descend(floor, sibling);
                }
            }
        }

        void descend(std::uint32_t floor, Tile tile) const {
            if (floor == 0) return scan(grid, tile, visit);
            --floor;
            const Tile nearest{2 * tile.x + ((home.x >> floor) > 2 * tile.x ? 1U : 0U),
                               2 * tile.y + ((home.y >> floor) > 2 * tile.y ? 1U : 0U)};
            for (std::uint32_t flip = 0; flip < 4; ++flip) {
                const Tile child{nearest.x ^ (flip & 1), nearest.y ^ (flip >> 1)};
                if (promising(floor, child)) descend(floor, child);
            }
        }
    };

    std::vector<Floor> floors_;
    std::vector<Layers> tiles_;
};

}  // namespace lockstep::physics
