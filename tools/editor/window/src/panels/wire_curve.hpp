#pragma once

#include <vector>

#include <imgui.h>

namespace lockstep::editor {

/// A wire's line on the screen. It leaves `from` to the right, and reaches `to` from the left.
class WireCurve {
public:
    /// Its middle hangs lower by `sag`.
    static WireCurve direct(ImVec2 from, ImVec2 to, float sag = 0);
    /// By way of a level stretch at the height `lane`.
    static WireCurve by_lane(ImVec2 from, ImVec2 to, float lane);

    bool empty() const { return points_.empty(); }
    void paint(ImU32 color, float thickness) const;
    float distance(ImVec2 point) const;
    /// The middle of the top of its caption.
    ImVec2 note_place() const { return note_place_; }

private:
    void bend(ImVec2 start, float pull_out, ImVec2 end, float pull_in, float sag = 0);

    std::vector<ImVec2> points_;
    ImVec2 note_place_;
};

}  // namespace lockstep::editor
