#include "tags.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <lockstep/editor/library.hpp>

#include "layers.hpp"
#include "lookup.hpp"

namespace lockstep::editor::commands {
namespace {

/// The indices of all the placements and wires that may name one of these.
std::set<std::size_t> items_naming(const Document& document, const Renames& renames) {
    std::set<std::size_t> indices;
    for (const auto& [name, next] : renames) {
        for (const std::size_t index : document.mentions(name)) indices.insert(index);
    }
    return indices;
}

/// Collects the changes that some renames call for, to make them once nothing points into the document.
class TagChanges {
public:
    TagChanges(const Vocabulary* vocabulary, const Renames& renames)
        : vocabulary_(vocabulary), renames_(&renames) {}

    void in_owner(const Datum* owner, const Path& path) {
        if (vocabulary_ == nullptr) return;
        for (const ElementType& element : vocabulary_->elements) in_table(owner, path, element.fields);
        for (const FieldType& settings : vocabulary_->settings) in_table(owner, path, settings);
    }

    void in_wires(const Datum* wires, const Path& path) {
        for (const std::size_t index : table_indices(wires)) {
            const Datum* wire = child(wires, index);
            if (goes(text_in(wire, "from")) || goes(text_in(wire, "to"))) {
                erased_.push_back(path / index);
                continue;
            }
            for (const char* end : {"from", "to"}) in_reference(child(wire, end), path / index / end);
            in_owner(child(wire, "set"), path / index / "set");
            if (vocabulary_ == nullptr) continue;
            const auto event =
                std::ranges::find(vocabulary_->events, text_in(wire, "send"), &FieldType::name);
            if (event != vocabulary_->events.end())
                in_field(child(wire, "with"), path / index / "with", *event);
        }
    }

    bool any() const { return !changed_.empty() || !erased_.empty(); }

    void apply(Document& document) const {
        for (const auto& [path, name] : changed_) document.set(path, Datum::string(name));
        for (const Path& path : erased_) document.erase(path);
    }

private:
    bool goes(const std::string& name) const {
        return renames_->contains(name) && renames_->at(name).empty();
    }

    void in_table(const Datum* owner, const Path& path, const FieldType& type) {
        if (const Datum* table = child(owner, type.name)) in_field(table, path / type.name, type);
    }

    void in_field(const Datum* written, const Path& path, const FieldType& type) {
        if (type.kind == FieldKind::tag) in_reference(written, path);
        for (std::size_t i = 0; i < type.members.size(); ++i) {
            const Step step = is_short_form(written, type) ? Step(i) : member_step(type, i);
            const Datum* inner = std::visit([&](const auto& each) { return child(written, each); }, step);
            if (inner != nullptr) in_field(inner, path / step, type.members[i]);
        }
    }

    void in_reference(const Datum* written, const Path& path) {
        const Datum* name = reference_text(written);
        if (name != nullptr && renames_->contains(name->text))
            changed_.emplace_back(path, renames_->at(name->text));
    }

    const Vocabulary* vocabulary_;
    const Renames* renames_;
    std::vector<std::pair<Path, std::string>> changed_;
    std::vector<Path> erased_;
};

/// The level, and then those that inherit its placements.
std::vector<std::string> levels_placed_by(const Document& document, const std::string& level) {
    std::vector<std::string> levels{level};
    for (const std::string& other : list_levels(document)) {
        if (other != level && list_source(document, other, "place") == level_path(level) / "place")
            levels.push_back(other);
    }
    return levels;
}

/// Whether the wires that a level has, or inherits, would change.
bool touches_wires(const Document& document, const Vocabulary* vocabulary, const std::string& level,
                   const Renames& renames) {
    TagChanges changes(vocabulary, renames);
    changes.in_wires(document.find(list_source(document, level, "wires")), {});
    return changes.any();
}

}  // namespace

bool is_placed(const Document& document, const std::string& level, const std::string& name) {
    const Datum* placements = document.find(list_source(document, level, "place"));
    return !name.empty() && std::ranges::any_of(document.mentions(name), [&](std::size_t index) {
        return text_in(child(placements, index), "name") == name;
    });
}

std::string free_name(const Document& document, const std::string& level, std::string stem,
                      std::size_t number) {
    if (const std::size_t last = stem.find_last_not_of("0123456789");
        last != std::string::npos && stem[last] == '_')
        stem.resize(last);
    const auto numbered = [&](std::size_t one) { return stem + '_' + std::to_string(one); };
    // Strides double and then halve, to find the end of a long run of numbers in few looks.
    std::size_t stride = 1;
    for (; is_placed(document, level, numbered(number + stride - 1)); stride *= 2) number += stride;
    for (stride /= 2; stride != 0; stride /= 2) {
        if (is_placed(document, level, numbered(number + stride - 1))) number += stride;
    }
    return numbered(number);
}

bool is_wired(const Document& document, const std::string& level, const std::string& name) {
    return std::ranges::any_of(levels_placed_by(document, level), [&](const std::string& user) {
        return touches_wires(document, nullptr, user, {{name, ""}});
    });
}

void rename_in_fields(Document& document, const Vocabulary& vocabulary, const Path& owner,
                      const Renames& renames) {
    TagChanges changes(&vocabulary, renames);
    changes.in_owner(document.find(owner), owner);
    changes.apply(document);
}

void rename_in_wires(Document& document, const Vocabulary* vocabulary, const Path& wires,
                     const Renames& renames) {
    TagChanges changes(vocabulary, renames);
    changes.in_wires(document.find(wires), wires);
    changes.apply(document);
}

void follow_renames(Document& document, const Vocabulary* vocabulary, const std::string& level,
                    Renames renames) {
    // In invalid content, a second entity may still have the name.
    std::erase_if(renames, [&](const auto& rename) { return is_placed(document, level, rename.first); });
    const std::vector<std::string> users = levels_placed_by(document, level);
    const auto is_user = [&](const std::string& name) { return std::ranges::count(users, name) != 0; };
    // A level with placements of its own keeps the old names, and so needs the old wires.
    for (const std::string& other : list_levels(document)) {
        const bool heir = std::ranges::count(ancestry(document, "level", other), level) != 0;
        if (heir && !is_user(other) && touches_wires(document, vocabulary, other, renames))
            copy_list(document, other, "wires");
    }
    if (touches_wires(document, vocabulary, level, renames)) copy_list(document, level, "wires");

    TagChanges changes(vocabulary, renames);
    for (const std::string& user : users) {
        const Path path = level_path(user);
        changes.in_owner(document.find(path), path);
        changes.in_wires(document.find(path / "wires"), path / "wires");
    }
    const Path list = level_path(level) / "place";
    const Datum* placements = document.find(list);
    for (const std::size_t index : items_naming(document, renames))
        changes.in_owner(child(placements, index), list / index);
    changes.apply(document);
}

}  // namespace lockstep::editor::commands
