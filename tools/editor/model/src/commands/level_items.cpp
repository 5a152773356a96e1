#include <ranges>
#include <set>

#include <lockstep/editor/level.hpp>
#include <lockstep/sim/base/error.hpp>

#include "layers.hpp"
#include "lookup.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

Wall wall_in(const Datum* table) {
    const Wall usual;
    return {point_over(child(table, "from")).xy(), point_over(child(table, "to")).xy(),
            number_or(child(table, "thickness"), usual.thickness),
            number_or(child(table, "height"), usual.height)};
}

}  // namespace
}  // namespace commands

Path LevelEditor::list_path(const std::string& list) const {
    return commands::list_source(*document_, level_, list);
}
Path LevelEditor::own_list(const std::string& list) { return commands::copy_list(*document_, level_, list); }
Path LevelEditor::path_of(ItemId id) const { return list_path(commands::list_of_kind(id.kind)) / id.index; }
Path LevelEditor::own_path(ItemId id) { return own_list(commands::list_of_kind(id.kind)) / id.index; }

std::string LevelEditor::script() const {
    const Datum* file = document_->find(list_path("script"));
    return commands::has_form(file, Datum::Form::string) ? file->text : "";
}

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

Vec2 LevelEditor::middle(std::span<const ItemId> ids) const {
    const std::set<ItemId> distinct(ids.begin(), ids.end());
    if (distinct.empty()) return {};
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const ItemId id : distinct) {
        const Vec3 position = existing(id).position;
        x += position.x.raw();
        y += position.y.raw();
    }
    const auto mean = [&](std::int64_t sum) {
        return Fixed::from_raw(static_cast<std::int32_t>(sum / std::ssize(distinct)));
    };
    return {mean(x), mean(y)};
}

ItemId LevelEditor::add(ItemKind kind, Datum table) {
    return {kind, document_->append(own_list(commands::list_of_kind(kind)), std::move(table))};
}

}  // namespace lockstep::editor
