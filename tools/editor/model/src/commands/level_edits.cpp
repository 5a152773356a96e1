#include <algorithm>
#include <set>

#include <lockstep/editor/level.hpp>
#include <lockstep/editor/library.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/content/node.hpp>

#include "lookup.hpp"
#include "tags.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

std::set<ItemId> distinct_items(std::span<const ItemId> ids) { return {ids.begin(), ids.end()}; }

Datum ground_point(Vec2 point) {
    if (std::max(point.x, point.y) > limits::coordinate || std::min(point.x, point.y) < -limits::coordinate) {
        const std::string limit = std::to_string(limits::coordinate);
        throw Error("x and y must be from -" + limit + " to " + limit);
    }
    return Datum::point(point);
}

/// Keeps the form of the point, its height, and the spelling of a number that stays.
void write_ground_point(Document& document, const Path& path, Vec2 point) {
    const Datum fresh = ground_point(point);
    const Datum* old = document.find(path);
    const bool table = has_form(old, Datum::Form::table);
    if (!table && child(old, std::size_t{1}) == nullptr) return document.set(path, fresh);
    const Vec2 before = point_over(old).xy();
    if (point.x != before.x) document.set(path / (table ? Step("x") : Step(std::size_t{0})), fresh.items[0]);
    if (point.y != before.y) document.set(path / (table ? Step("y") : Step(std::size_t{1})), fresh.items[1]);
}

}  // namespace
}  // namespace commands

ItemId LevelEditor::place(const std::string& resource, Vec2 at, Angle heading) {
    commands::require_defined(*document_, "resource", resource);
    Datum table;
    table.set("resource", Datum::string(resource)).set("at", commands::ground_point(at));
    if (heading != Angle()) table.set("heading", commands::degrees_datum(heading));
    ItemId id;
    document_->edit("Place " + resource, [&] { id = add(ItemKind::entity, table); });
    return id;
}

ItemId LevelEditor::add_wall(Vec2 from, Vec2 to) {
    if (from == to) throw Error("a wall needs two different ends");
    Datum table;
    table.set("from", commands::ground_point(from)).set("to", commands::ground_point(to));
    ItemId id;
    document_->edit("Add wall", [&] { id = add(ItemKind::wall, table); });
    return id;
}

ItemId LevelEditor::add_spawn_point(const std::string& name, Vec2 at) {
    Datum table;
    if (!name.empty()) {
        commands::require_usable_name(name);
        table.set("name", Datum::string(name));
    }
    table.set("at", commands::ground_point(at));
    ItemId id;
    document_->edit("Add spawn point", [&] { id = add(ItemKind::spawn_point, table); });
    return id;
}

ItemId LevelEditor::add_trigger(Vec2 corner, Vec2 opposite) {
    const Vec2 half = opposite / 2 - corner / 2;
    if (half.x == 0 || half.y == 0) throw Error("a trigger needs a width and a depth");
    if (vocabulary_ != nullptr && std::ranges::count(vocabulary_->element_names(), "Collider") == 0)
        throw Error("a trigger needs a Collider, and this game has none");
    Datum box;
    box.set("shape", Datum::string("box")).set("trigger", Datum::boolean(true));
    const Path resource = resource_path("trigger");
    ItemId id;
    document_->edit("Add trigger", [&] {
        if (document_->find(resource) == nullptr)
            document_->set(resource, Datum().set("Pose", {}).set("Collider", box));
        id = place("trigger", commands::halfway_between(corner, opposite));
        ensure_name(id);
        Datum collider;
        for (const Datum& wanted : box.items) {
            const Datum* given = document_->find(resource / "Collider" / wanted.key);
            if (given == nullptr || given->text != wanted.text) collider.items.push_back(wanted);
        }
        document_->set(path_of(id) / "Collider",
                       collider.set("size", Datum::point({abs(half.x), abs(half.y)})));
    });
    return id;
}

void LevelEditor::shift(const Item& before, Vec2 by) {
    if (by == Vec2()) return;
    const Path path = own_path(before.id);
    if (before.id.kind == ItemKind::wall) {
        commands::write_ground_point(*document_, path / "from", before.wall.from + by);
        commands::write_ground_point(*document_, path / "to", before.wall.to + by);
    } else {
        commands::write_ground_point(*document_, path / "at", before.position.xy() + by);
    }
}

void LevelEditor::move(std::span<const ItemId> ids, Vec2 by, std::uint64_t gesture) {
    const auto change = [&] {
        for (const ItemId id : commands::distinct_items(ids)) shift(existing(id), by);
    };
    document_->edit("Move", change, gesture);
}

void LevelEditor::rotate(std::span<const ItemId> ids, Angle by, std::uint64_t gesture) {
    if (ids.empty() || by == Angle()) return;
    std::vector<Item> chosen;
    chosen.reserve(ids.size());
    for (const ItemId id : commands::distinct_items(ids)) chosen.push_back(existing(id));
    const Vec2 pivot = middle(ids);
    const auto turned = [&](Vec2 point) { return pivot + lockstep::rotate(point - pivot, by); };
    const auto change = [&] {
        for (const Item& one : chosen) {
            const Path path = own_path(one.id);
            if (one.id.kind == ItemKind::wall) {
                commands::write_ground_point(*document_, path / "from", turned(one.wall.from));
                commands::write_ground_point(*document_, path / "to", turned(one.wall.to));
            } else {
                shift(one, turned(one.position.xy()) - one.position.xy());
                document_->set(path / "heading", commands::degrees_datum(one.heading + by));
            }
        }
    };
    document_->edit("Rotate", change, gesture);
}

void LevelEditor::set_wall(ItemId id, const Wall& wall, std::uint64_t gesture) {
    LOCKSTEP_ASSERT(id.kind == ItemKind::wall, "set_wall needs a wall");
    if (wall.thickness <= 0 || wall.height <= 0) throw Error("a wall's thickness and height must be above 0");
    const Wall before = existing(id).wall;
    if (wall == before) return;
    const auto change = [&] {
        const Path path = own_path(id);
        commands::write_ground_point(*document_, path / "from", wall.from);
        commands::write_ground_point(*document_, path / "to", wall.to);
        if (wall.thickness != before.thickness)
            document_->set(path / "thickness", Datum::number(wall.thickness));
        if (wall.height != before.height) document_->set(path / "height", Datum::number(wall.height));
    };
    document_->edit("Change wall", change, gesture);
}

void LevelEditor::erase(std::span<const ItemId> ids) {
    document_->edit("Delete", [&] {
        commands::Renames gone;
        for (const ItemId id : commands::distinct_items(ids)) {
            const std::string name = existing(id).name;
            if (id.kind == ItemKind::entity && !name.empty()) gone[name] = "";
            document_->erase(own_path(id));
        }
        if (!gone.empty()) commands::follow_renames(*document_, vocabulary_, level_, gone);
    });
}

void LevelEditor::rename(ItemId id, const std::string& name) {
    if (id.kind == ItemKind::wall) throw Error("a wall has no name");
    const std::string old = existing(id).name;
    if (name == old) return;
    if (!name.empty()) commands::require_usable_name(name);
    const bool entity = id.kind == ItemKind::entity;
    if (entity && commands::is_placed(*document_, level_, name))
        throw Error("the name " + loading::quote(name) + " is already used in this level");
    document_->edit("Rename", [&] {
        const Path path = own_path(id) / "name";
        if (entity && name.empty() && commands::is_wired(*document_, level_, old))
            throw Error(loading::quote(old) + " needs a name while it is wired");
        name.empty() ? document_->erase(path) : document_->set(path, Datum::string(name));
        if (entity && !old.empty()) commands::follow_renames(*document_, vocabulary_, level_, {{old, name}});
    });
}

std::string LevelEditor::ensure_name(ItemId id) {
    if (id.kind != ItemKind::entity) throw Error("only a placed entity can be wired or referred to");
    const Item entity = existing(id);
    if (!entity.name.empty()) return entity.name;
    std::string name = commands::free_name(*document_, level_, entity.resource, 1);
    rename(id, name);
    return name;
}

}  // namespace lockstep::editor
