#include "navigation/roadmap.hpp"

#include <utility>

namespace lockstep::navigation {

void Roadmap::reset(const Ground& ground, Raw radius, Raw cell_size) {
    ground_ = &ground;
    radius_ = radius;
    // So that the half of a quarter of it is whole.
    cell_size_ = cell_size / 8 * 8;
    Raw half = cell_size_;
    while (half <= physics::world_edge) half *= 2;
    squares_.assign(1, {.half = half});
    links_.clear();
}

// A square is split while something is within one and a half of its widths. So leaves grow gradually with the
// distance from things, and a way over their centres is little longer than the straight one.
Roadmap::Kind Roadmap::classify(const Square& square) {
    // The diagonal of the world, past which squares would overflow.
    constexpr Raw farthest = 3'000'000'000;
    if (std::max(std::abs(square.centre.x), std::abs(square.centre.y)) - square.half >= physics::world_edge)
        return Kind::blocked;
    const Point point = clamped(square.centre, physics::world_edge);
    const Raw size = 2 * square.half;
    const Raw room = radius_ + slack;
    Raw least_gap = room;
    near_.clear();
    const bool covered =
        ground_->any_near(point, std::min(room + size * 3 / 2, farthest), [&](const ConvexShape& shape) {
            near_.push_back(&shape);
            least_gap = std::min(least_gap, separation_of(point, shape).gap);
            // Three quarters of its width is more than half of its diagonal.
            return least_gap < room - size * 3 / 4 && point == square.centre;
        });
    if (covered) return Kind::blocked;
    const bool splits = size > cell_size_ ? !near_.empty() || ground_->has_patch_edge_near(point, size)
                                          : size > cell_size_ / 4 && has_narrow_gap(size);
    if (splits) return Kind::split;
    return least_gap < room ? Kind::blocked : Kind::free;
}

// A way is narrowest between some two things. A strip that is as wide as the leaves always has a chain of
// their centres in it, and the half width more covers where the sizes change.
bool Roadmap::has_narrow_gap(Raw size) const {
    for (std::size_t one = 0; one < near_.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const Raw spare = gap_between(*near_[one], *near_[other]) - 2 * (radius_ + slack);
            if (spare > 0 && spare < size * 3 / 2) return true;
        }
    }
    return false;
}

Roadmap::Kind Roadmap::unfold(Node node) {
    if (squares_[node].kind != Kind::unknown) return squares_[node].kind;
    const Square square = squares_[node];
    const Kind kind = squares_[node].kind = classify(square);
    if (kind != Kind::split) return kind;
    squares_[node].first = static_cast<std::uint32_t>(squares_.size());
    const Raw half = square.half / 2;
    for (const Raw y : {-half, half}) {
        for (const Raw x : {-half, half}) squares_.push_back({square.centre + Point{x, y}, half});
    }
    return kind;
}

Roadmap::Node Roadmap::leaf_at(Point point) {
    Node node = 0;
    while (unfold(node) == Kind::split) {
        const Square& square = squares_[node];
        node = square.first + (point.x >= square.centre.x ? 1 : 0) + (point.y >= square.centre.y ? 2 : 0);
    }
    return node;
}

void Roadmap::find_leaves(Node node, Point centre, Raw half, std::vector<Node>& out) {
    const Point offset = squares_[node].centre - centre;
    if (std::max(std::abs(offset.x), std::abs(offset.y)) > squares_[node].half + half) return;
    const Kind kind = unfold(node);
    if (kind == Kind::free) out.push_back(node);
    if (kind != Kind::split) return;
    for (Node child = 0; child < 4; ++child) find_leaves(squares_[node].first + child, centre, half, out);
}

std::span<const Roadmap::Link> Roadmap::links(Node leaf) {
    if (!squares_[leaf].linked) {
        touching_.clear();
        find_leaves(squares_[leaf].centre, squares_[leaf].half, touching_);
        const std::size_t first = links_.size();
        for (const Node other : touching_) {
            if (other == leaf) continue;
            // Always from the lower end, so that rounding cannot make a link one-way.
            Point from = place(leaf);
            Point to = place(other);
            if (std::pair(to.y, to.x) < std::pair(from.y, from.x)) std::swap(from, to);
            const bool clear = is_free(leaf) && ground_->line_of_walk(from, to, radius_ + slack);
            links_.push_back({other, clear ? ground_->cost(from, to) + 1 : -1});
        }
        squares_[leaf].first = static_cast<std::uint32_t>(first);
        squares_[leaf].link_count = static_cast<std::uint32_t>(links_.size() - first);
        squares_[leaf].linked = true;
    }
    return std::span(links_).subspan(squares_[leaf].first, squares_[leaf].link_count);
}

}  // namespace lockstep::navigation
