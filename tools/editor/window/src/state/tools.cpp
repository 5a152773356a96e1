#include "state/tools.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <glm/geometric.hpp>

#include <lockstep/editor/snapping.hpp>

#include "state/viewport.hpp"

namespace lockstep::editor {
namespace {

bool within_reach(const Pointer& pointer, Vec2 point) {
    return glm::distance(to_metres(pointer.at), to_metres(point)) <= present::to_float(pointer.reach);
}

Angle bearing_from(Vec2 from, Vec2 to) { return atan2(to.y - from.y, to.x - from.x); }

Fixed to_centimetre(Fixed value) {
    const double centimetres = std::round(value.raw() * 100.0 / Fixed::raw_one);
    return Fixed::from_raw(static_cast<std::int32_t>(std::lround(centimetres * Fixed::raw_one / 100)));
}

}  // namespace

Vec2 Tools::snap(Vec2 point) const {
    return snapping ? snapped(point, grid) : Vec2{to_centimetre(point.x), to_centimetre(point.y)};
}

void Tools::press(const Pointer& pointer) {
    ++gesture_;
    drag_ = Drag::none;
    dragged_ = false;
    clicked_.reset();
    start_ = pointer.at;
    moved_ = {};
    turned_ = {};
    switch (tool) {
        case Tool::select:
            if (!grab_wall_end(pointer)) grab(pointer);
            break;
        case Tool::rotate:
            if (selection_->empty()) grab(pointer);
            if (!selection_->empty()) begin_rotation();
            break;
        case Tool::place:
            if (resource.empty()) throw Error("choose what to place from the palette");
            *selection_ = {level_->place(resource, snap(pointer.at))};
            break;
        case Tool::spawn_point:
            *selection_ = {level_->add_spawn_point({}, snap(pointer.at))};
            break;
        case Tool::wall:
        case Tool::trigger:
            start_ = snap(pointer.at);
            drag_ = Drag::draw;
            break;
    }
}

void Tools::drag_to(const Pointer& pointer) {
    dragged_ = dragged_ || !within_reach(pointer, start_);
    if (!dragged_) return;
    if (drag_ == Drag::move) {
        const Vec2 total = snap(anchor_ + (pointer.at - start_)) - anchor_;
        if (total != moved_) level_->move(*selection_, total - moved_, gesture_);
        moved_ = total;
    } else if (drag_ == Drag::rotate) {
        const Angle total =
            snapped(bearing_from(anchor_, pointer.at) - bearing_from(anchor_, start_), turn_step());
        if (total != turned_) level_->rotate(*selection_, total - turned_, gesture_);
        turned_ = total;
    } else if (drag_ == Drag::wall_from || drag_ == Drag::wall_to) {
        move_wall_end(snap(pointer.at));
    }
}

void Tools::release(const Pointer& pointer) {
    drag_to(pointer);
    const Drag ended = std::exchange(drag_, Drag::none);
    if (ended == Drag::move && !dragged_ && clicked_) *selection_ = {*clicked_};
    if (ended == Drag::box && dragged_) select_box(pointer.at);
    const Vec2 end = snap(pointer.at);
    if (ended != Drag::draw || !dragged_ || end == start_) return;
    *selection_ = {tool == Tool::wall ? level_->add_wall(start_, end) : level_->add_trigger(start_, end)};
}

bool Tools::grab_wall_end(const Pointer& pointer) {
    if (selection_->size() != 1 || selection_->front().kind != ItemKind::wall) return false;
    const std::optional<Item> item = level_->item(selection_->front());
    if (item && within_reach(pointer, item->wall.from)) drag_ = Drag::wall_from;
    if (item && within_reach(pointer, item->wall.to)) drag_ = Drag::wall_to;
    return drag_ != Drag::none;
}

void Tools::grab(const Pointer& pointer) {
    const std::optional<ItemId> picked = preview_->pick(pointer.at, pointer.reach);
    const std::optional<Item> item = picked ? level_->item(*picked) : std::nullopt;
    if (!item) {
        if (!pointer.shift) selection_->clear();
        drag_ = Drag::box;
        return;
    }
    if (std::ranges::find(*selection_, item->id) == selection_->end()) {
        if (!pointer.shift) selection_->clear();
        selection_->push_back(item->id);
    } else if (pointer.shift) {
        std::erase(*selection_, item->id);
        return;
    }
    anchor_ = item->id.kind == ItemKind::wall ? item->wall.from : item->position.xy();
    if (!pointer.shift) clicked_ = item->id;
    drag_ = Drag::move;
}

void Tools::begin_rotation() {
    anchor_ = level_->middle(*selection_);
    drag_ = Drag::rotate;
}

void Tools::move_wall_end(Vec2 to) {
    const std::optional<Item> item = selection_->empty() ? std::nullopt : level_->item(selection_->front());
    if (!item) return;
    Wall wall = item->wall;
    (drag_ == Drag::wall_from ? wall.from : wall.to) = to;
    if (wall != item->wall && wall.from != wall.to) level_->set_wall(item->id, wall, gesture_);
}

void Tools::select_box(Vec2 corner) {
    const Vec2 least{std::min(start_.x, corner.x), std::min(start_.y, corner.y)};
    const Vec2 most{std::max(start_.x, corner.x), std::max(start_.y, corner.y)};
    std::set<ItemId> chosen(selection_->begin(), selection_->end());
    for (const Outline* outline : preview_->outlines(least, most)) {
        const Vec3 at = outline->item.position;
        if (at.x >= least.x && at.x <= most.x && at.y >= least.y && at.y <= most.y)
            chosen.insert(outline->item.id);
    }
    selection_->assign(chosen.begin(), chosen.end());
}

}  // namespace lockstep::editor
