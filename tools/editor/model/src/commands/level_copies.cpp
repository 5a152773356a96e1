// Duplicating, copying and pasting the items of a level.

#include <set>

#include <lockstep/editor/level.hpp>
#include <lockstep/editor/snapping.hpp>
#include <lockstep/sim/base/error.hpp>

#include "document/spelling.hpp"
#include "lookup.hpp"
#include "tags.hpp"

namespace lockstep::editor {
namespace {

std::string copied_list(const std::string& key, const std::vector<const Datum*>& tables) {
    if (tables.empty()) return "";
    Datum list = Datum::array();
    for (const Datum* table : tables) list.items.push_back(*table);
    return key + " = " + spell_rows(list) + '\n';
}

}  // namespace

std::vector<ItemId> LevelEditor::add_copies(std::vector<std::pair<ItemKind, Datum>> tables,
                                            commands::Renames& renames) {
    std::vector<ItemId> copies;
    copies.reserve(tables.size());
    for (auto& [kind, table] : tables) {
        const std::string name = commands::text_in(&table, "name");
        if (kind == ItemKind::entity && !name.empty() && commands::is_placed(*document_, level_, name))
            table.set("name",
                      Datum::string(renames[name] = commands::free_name(*document_, level_, name, 2)));
        copies.push_back(add(kind, std::move(table)));
    }
    if (vocabulary_ == nullptr || renames.empty()) return copies;
    for (const ItemId copy : copies)
        commands::rename_in_fields(*document_, *vocabulary_, path_of(copy), renames);
    return copies;
}

std::vector<ItemId> LevelEditor::duplicate(std::span<const ItemId> ids, Vec2 offset) {
    std::vector<std::pair<ItemKind, Datum>> tables;
    tables.reserve(ids.size());
    for (const ItemId id : ids) tables.emplace_back(id.kind, *document_->find(path_of(existing(id).id)));
    std::vector<ItemId> copies;
    document_->edit("Duplicate", [&] {
        commands::Renames renames;
        copies = add_copies(std::move(tables), renames);
        move(copies, offset);
    });
    return copies;
}

std::string LevelEditor::copy(std::span<const ItemId> ids) const {
    std::string text;
    std::set<std::string> names;
    for (const ItemKind kind : commands::item_kinds) {
        std::vector<const Datum*> tables;
        for (const ItemId id : std::set<ItemId>(ids.begin(), ids.end())) {
            if (id.kind != kind) continue;
            if (const std::string name = existing(id).name; kind == ItemKind::entity && !name.empty())
                names.insert(name);
            tables.push_back(document_->find(path_of(id)));
        }
        text += copied_list(commands::list_of_kind(kind), tables);
    }
    std::vector<const Datum*> wires;
    const Datum* all = document_->find(list_path("wires"));
    for (const std::size_t index : commands::table_indices(all)) {
        const Datum* wire = &all->items[index];
        const std::string to = commands::text_in(wire, "to");
        if (names.contains(commands::text_in(wire, "from")) && (to.empty() || names.contains(to)))
            wires.push_back(wire);
    }
    return text + copied_list("wires", wires);
}

std::vector<ItemId> LevelEditor::paste(const std::string& text, Vec2 at) {
    Document copied(ContentFiles{{"clipboard.toml", text}});
    const auto tables_of = [&](const std::string& key) {
        const Datum* list = copied.find({key});
        std::vector<Datum> tables;
        for (const std::size_t index : commands::table_indices(list)) tables.push_back(list->items[index]);
        return tables;
    };
    std::vector<std::pair<ItemKind, Datum>> tables;
    for (const ItemKind kind : commands::item_kinds) {
        for (Datum& table : tables_of(commands::list_of_kind(kind))) {
            if (kind == ItemKind::entity)
                commands::require_defined(*document_, "resource", commands::text_in(&table, "resource"));
            tables.emplace_back(kind, std::move(table));
        }
    }
    if (tables.empty()) throw Error("the clipboard holds no items of a level");
    std::vector<ItemId> copies;
    document_->edit("Paste", [&] {
        commands::Renames renames;
        copies = add_copies(std::move(tables), renames);
        // Whole metres keep the items on the grid that they were on.
        move(copies, snapped(at - middle(copies), 1));
        copied.edit("Rename", [&] { commands::rename_in_wires(copied, vocabulary_, {"wires"}, renames); });
        for (Datum& wire : tables_of("wires")) document_->append(own_list("wires"), std::move(wire));
    });
    return copies;
}

}  // namespace lockstep::editor
