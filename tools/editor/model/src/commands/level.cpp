#include <algorithm>
#include <array>
#include <ranges>

#include <lockstep/editor/level.hpp>
#include <lockstep/editor/library.hpp>
#include <lockstep/sim/base/error.hpp>

#include "layers.hpp"
#include "lookup.hpp"
#include "tags.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

constexpr std::array item_kinds{ItemKind::entity, ItemKind::wall, ItemKind::spawn_point};

std::string list_of_kind(ItemKind kind) {
    if (kind == ItemKind::entity) return "place";
    return kind == ItemKind::wall ? "walls" : "spawn_points";
}

std::int64_t nearest_multiple(std::int64_t value, std::int64_t step) {
    return step == 0 ? value : (value + (value < 0 ? -step : step) / 2) / step * step;
}

std::set<ItemId> distinct_items(std::span<const ItemId> ids) { return {ids.begin(), ids.end()}; }

Datum ground_point(Vec2 point) {
    if (std::max(point.x, point.y) > 16000 || std::min(point.x, point.y) < -16000)
        throw Error("x and y must be from -16000 to 16000");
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

Wall wall_in(const Datum* table) {
    const Wall usual;
    return {point_over(child(table, "from")).xy(), point_over(child(table, "to")).xy(),
            number_or(child(table, "thickness"), usual.thickness),
            number_or(child(table, "height"), usual.height)};
}

Vec2 halfway_between(Vec2 a, Vec2 b) { return a / 2 + b / 2; }

}  // namespace
}  // namespace commands

Vec2 snapped(Vec2 point, Fixed step) {
    const auto snap = [&](Fixed value) {
        return Fixed::from_raw(
            static_cast<std::int32_t>(commands::nearest_multiple(value.raw(), abs(step).raw())));
    };
    return {snap(point.x), snap(point.y)};
}

Angle snapped(Angle angle, Angle step) {
    if (step == Angle()) return angle;
    // 15 degrees is no whole number of an angle's steps, but six of them must make a right angle.
    constexpr std::int64_t turn = 65536;
    const std::int64_t parts = (turn + step.raw() / 2) / step.raw();
    if ((turn + parts / 2) / parts != step.raw())
        return Angle::from_raw(commands::nearest_multiple(angle.raw(), step.raw()));
    return Angle::from_raw((commands::nearest_multiple(angle.raw() * parts, turn) + parts / 2) / parts);
}

Path LevelEditor::list_path(const std::string& list) const {
    return commands::list_source(*document_, level_, list);
}
Path LevelEditor::own_list(const std::string& list) { return commands::copy_list(*document_, level_, list); }
Path LevelEditor::path_of(ItemId id) const { return list_path(commands::list_of_kind(id.kind)) / id.index; }
Path LevelEditor::own_path(ItemId id) { return own_list(commands::list_of_kind(id.kind)) / id.index; }

std::optional<ItemId> LevelEditor::item_at(const Path& path) const {
    const std::size_t* index = path.size() > 3 ? std::get_if<std::size_t>(&path[3]) : nullptr;
    for (const ItemKind kind : commands::item_kinds) {
        if (index != nullptr && starts_with(path, list_path(commands::list_of_kind(kind))))
            return ItemId{kind, *index};
    }
    return std::nullopt;
}

std::vector<ItemId> LevelEditor::items() const {
    std::vector<ItemId> ids;
    for (const ItemKind kind : commands::item_kinds) {
        for (const std::size_t index :
             commands::table_indices(document_->find(list_path(commands::list_of_kind(kind)))))
            ids.push_back({kind, index});
    }
    return ids;
}

std::optional<Item> LevelEditor::item(ItemId id) const {
    using namespace commands;
    const Path path = path_of(id);
    const Datum* table = document_->find(path);
    if (!has_form(table, Datum::Form::table)) return std::nullopt;
    Item found{.id = id, .resource = text_in(table, "resource"), .name = text_in(table, "name")};
    if (id.kind == ItemKind::wall) {
        found.wall = wall_in(table);
        found.position = with_z(halfway_between(found.wall.from, found.wall.to), 0);
        found.heading = heading(found.wall.to - found.wall.from);
        return found;
    }
    Quat rotation;
    const LayerStack poses = element_layers(owner_layers(*document_, path), "Pose");
    for (const auto& pose : std::views::reverse(poses)) {
        found.position = point_over(child(pose.datum, "position"), found.position);
        rotation = rotation_over(child(pose.datum, "rotation"), rotation);
    }
    found.position = point_over(child(table, "at"), found.position);
    found.heading = heading(rotation_over(child(table, "heading"), rotation));
    return found;
}

Item LevelEditor::existing(ItemId id) const {
    if (std::optional<Item> found = item(id)) return *std::move(found);
    throw Error(to_text(path_of(id)) + " is not there");
}

ItemId LevelEditor::add(ItemKind kind, Datum table) {
    return {kind, document_->append(own_list(commands::list_of_kind(kind)), std::move(table))};
}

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
    if (vocabulary_ != nullptr && std::ranges::none_of(vocabulary_->elements, [](const ElementType& element) {
            return element.fields.name == "Collider";
        }))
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
    const auto mean = [&](Fixed Vec3::* axis) {
        std::int64_t sum = 0;
        for (const Item& one : chosen) sum += (one.position.*axis).raw();
        return Fixed::from_raw(static_cast<std::int32_t>(sum / std::ssize(chosen)));
    };
    const Vec2 middle{mean(&Vec3::x), mean(&Vec3::y)};
    const auto turned = [&](Vec2 point) { return middle + lockstep::rotate(point - middle, by); };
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

std::vector<ItemId> LevelEditor::duplicate(std::span<const ItemId> ids, Vec2 offset) {
    std::vector<ItemId> copies;
    copies.reserve(ids.size());
    document_->edit("Duplicate", [&] {
        commands::Renames renames;
        for (const ItemId id : ids) {
            const std::string name = existing(id).name;
            Datum table = *document_->find(path_of(id));
            if (id.kind == ItemKind::entity && !name.empty()) {
                table.set("name",
                          Datum::string(renames[name] = commands::free_name(*document_, level_, name, 2)));
            }
            copies.push_back(add(id.kind, std::move(table)));
            shift(existing(copies.back()), offset);
        }
        if (vocabulary_ == nullptr || renames.empty()) return;
        for (const ItemId copy : copies)
            commands::rename_in_fields(*document_, *vocabulary_, path_of(copy), renames);
    });
    return copies;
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
        throw Error("the name " + commands::in_quotes(name) + " is already used in this level");
    document_->edit("Rename", [&] {
        const Path path = own_path(id) / "name";
        if (entity && name.empty() && commands::is_wired(*document_, level_, old))
            throw Error(commands::in_quotes(old) + " needs a name while it is wired");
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
