#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navigation/ground.hpp"

namespace lockstep::navigation {

/// The places that an agent of one radius walks between: the centres of the free leaves of a quadtree over
/// the whole world. Leaves are large in the open, of the cell size beside things, and down to a quarter of
/// that in a narrow gap. Two that touch are linked if the exact line between them is clear, so any way on the
/// map can be walked.
///
/// The tree unfolds as it is asked about. What it unfolds to depends only on the ground, but the numbers of
/// its nodes depend on the order of the questions, so they must never break a tie.
class Roadmap {
public:
    using Node = std::uint32_t;

    struct Link {
        Node to = 0;
        /// Negative if the two only touch.
        Raw cost = -1;
    };

    /// Places and links keep this much more room than the agent needs, so that one which strays a little from
    /// a link still sees the end of it.
    static constexpr Raw slack = physics::metre / 16;

    /// Forgets all that has unfolded, and keeps the memory. `ground` must outlive the questions.
    void reset(const Ground& ground, Raw radius, Raw cell_size);

    const Ground& ground() const { return *ground_; }
    Raw radius() const { return radius_; }
    Raw cell_size() const { return cell_size_; }
    std::size_t size() const { return squares_.size(); }

    Point place(Node node) const { return clamped(squares_[node].centre, physics::world_edge); }
    bool is_free(Node node) const { return squares_[node].kind == Kind::free; }
    Node leaf_at(Point point);
    /// To each free leaf that touches this one. They last until the next call.
    std::span<const Link> links(Node leaf);
    /// Appends the free leaves that touch the square of this half width.
    void find_leaves(Point centre, Raw half, std::vector<Node>& out) { find_leaves(0, centre, half, out); }

private:
    enum class Kind : std::uint8_t { unknown, split, free, blocked };

    struct Square {
        Point centre;
        Raw half = 0;
        /// The first of its four children, or of its links.
        std::uint32_t first = 0;
        std::uint32_t link_count = 0;
        Kind kind = Kind::unknown;
        bool linked = false;
    };

    Kind unfold(Node node);
    Kind classify(const Square& square);
    bool has_narrow_gap(Raw size) const;
    void find_leaves(Node node, Point centre, Raw half, std::vector<Node>& out);

    const Ground* ground_ = nullptr;
    Raw radius_ = 0;
    Raw cell_size_ = 0;
    std::vector<Square> squares_;
    std::vector<Link> links_;
    std::vector<const ConvexShape*> near_;
    std::vector<Node> touching_;
};

}  // namespace lockstep::navigation
