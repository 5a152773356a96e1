#include "views/outliner.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {
namespace {

std::string group_of(const Item& item) {
    if (item.id.kind == ItemKind::entity) return item.resource.empty() ? "(no resource)" : item.resource;
    return item.id.kind == ItemKind::wall ? "(walls)" : "(spawn points)";
}

}  // namespace

void Outliner::read(const Session& session) {
    const std::tuple wanted{session.document().revision(), session.level.level(), filter_};
    if (std::exchange(read_for_, wanted) == wanted) return;
    std::map<std::pair<ItemKind, std::string>, std::vector<Item>> groups;
    for (const ItemId id : session.level.items()) {
        const Item item = session.level.item(id).value_or(Item());
        if (gui::matches_search(group_of(item), filter_) || gui::matches_search(item.name, filter_))
            groups[{id.kind, group_of(item)}].push_back(item);
    }
    rows_.clear();
    for (const auto& [key, items] : groups) {
        const bool open = !filter_.empty() || open_.contains(key.second);
        Row& heading = rows_.emplace_back(
            Row{fmt::format("{} {}  {}", open ? '-' : '+', key.second, items.size()), {}, key.second});
        for (const Item& item : items) heading.items.push_back(item.id);
        if (!open) continue;
        for (const Item& item : items) {
            const glm::vec2 at = to_metres(item.position.xy());
            rows_.push_back(
                {"     " + (item.name.empty() ? fmt::format("at {:.4g}, {:.4g}", at.x, at.y) : item.name),
                 {item.id}});
        }
    }
}

void Outliner::draw_row(Session& session, int index, const std::set<ItemId>& selected) {
    const Row& row = rows_[index];
    const bool chosen = std::ranges::all_of(row.items, [&](ItemId id) { return selected.contains(id); });
    const float left = ImGui::GetCursorScreenPos().x;
    const bool clicked =
        gui::list_row(index, row.text, chosen, row.group.empty() ? gui::colors::text : gui::colors::accent);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) session.unframed = true;
    if (!clicked) return;
    const ImGuiIO& io = ImGui::GetIO();
    if (!row.group.empty() && io.MousePos.x < left + 16) {
        if (open_.erase(row.group) == 0) open_.insert(row.group);
        read_for_.reset();
        return;
    }
    anchor_ = io.KeyShift ? std::min(anchor_, static_cast<int>(rows_.size()) - 1) : index;
    std::set<ItemId> now = io.KeyCtrl ? selected : std::set<ItemId>();
    for (int each = std::min(anchor_, index); each <= std::max(anchor_, index); ++each) {
        for (const ItemId id : rows_[each].items) {
            if (io.KeyCtrl && chosen) {
                now.erase(id);
            } else {
                now.insert(id);
            }
        }
    }
    session.selection.assign(now.begin(), now.end());
    session.tools.tool = Tool::select;
}

void Outliner::draw(Session& session) {
    gui::line_box("##find", "Find by name or kind", filter_);
    read(session);
    const std::set<ItemId> selected(session.selection.begin(), session.selection.end());
    ImGui::BeginChild("items");
    gui::visible_rows(rows_.size(), [&](int index) { draw_row(session, index, selected); });
    ImGui::EndChild();
}

}  // namespace lockstep::editor
