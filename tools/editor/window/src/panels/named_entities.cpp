#include "named_entities.hpp"

#include <utility>

#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {

bool NamedEntities::follow(const PanelContext& context) {
    const Path list = context.level.list_path("place");
    const bool same_level = std::exchange(level_, context.level.level()) == context.level.level();
    std::optional<std::vector<Path>> changes;
    if (revision_ && same_level && list == list_) changes = context.document.changes_since(*revision_);
    revision_ = context.document.revision();
    list_ = list;

    bool afresh = !changes;
    bool other = false;
    for (const Path& path : changes.value_or(std::vector<Path>())) {
        const auto id = context.level.item_at(path);
        if (id) read(context.level, *id);
        other |= !id;
        afresh |= starts_with(list, path);
    }
    if (afresh) {
        names_.clear();
        ids_.clear();
        for (const ItemId id : context.level.items()) read(context.level, id);
    }
    return afresh || other;
}

void NamedEntities::read(const LevelEditor& level, ItemId id) {
    if (id.kind != ItemKind::entity) return;
    if (const auto old = names_.extract(id)) ids_.erase({old.mapped(), id});
    const auto item = level.item(id);
    if (!item || item->name.empty()) return;
    names_[id] = item->name;
    ids_.emplace(item->name, id);
}

std::optional<ItemId> NamedEntities::find(const std::string& name) const {
    const auto found = ids_.lower_bound({name, ItemId{}});
    return found != ids_.end() && found->first == name ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string> NamedEntities::names(std::string_view part) const {
    std::vector<std::string> found;
    for (auto next = ids_.begin(); next != ids_.end() && found.size() < 200; ++next) {
        if (gui::matches_search(next->first, part)) found.push_back(next->first);
    }
    return found;
}

}  // namespace lockstep::editor
