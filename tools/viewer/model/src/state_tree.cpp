#include <algorithm>
#include <cctype>
#include <functional>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/wording.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_lists.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/viewer/state_tree.hpp>

namespace lockstep::viewer {
namespace {

using Fold = TreeRow::Fold;
using lockstep::detail::printable_path;

/// A float's bits are left to the rows of differences.
std::string brief_text(const Value& value) {
    return is_float(value.kind()) ? lockstep::detail::decimal_of(value) : to_text(value);
}

/// What a row that is closed says of its parts.
std::string summary_of(const Value& value, std::size_t parts) {
    constexpr std::size_t most_inline_fields = 4;
    if (value.kind() == Kind::entities) return to_text(value);
    if (value.kind() != Kind::record && value.kind() != Kind::choice) return count_text(parts, "item");
    const std::vector<Field> fields = value.fields();
    const auto is_simple = [](const Field& field) { return field.value.kind() <= Kind::text; };
    if (parts > most_inline_fields || !std::ranges::all_of(fields, is_simple))
        return count_text(parts, "field");
    std::string text;
    for (const Field& field : fields) text += (text.empty() ? "" : ", ") + brief_text(field.value);
    return text;
}

/// Makes the rows of one reading.
class RowMaker {
public:
    RowMaker(const std::set<std::string>& toggled, std::vector<TreeRow>& rows)
        : toggled_(toggled), rows_(rows) {}

    void heading(std::string label) { rows_.push_back({.fold = Fold::heading, .label = std::move(label)}); }

    void differences(std::span<const Difference> found, const Scope& scope,
                     const std::string& entities_path) {
        std::vector<TreeRow> listed;
        for (const Difference& each : found) {
            const Scope home{each.entity ? item_path(entities_path, each.entity->index) : ""};
            const std::string path = home.top_path(each.path);
            differing_.insert(path);
            if (!scope.path.empty() && !lies_in(path, printable_path(scope.path))) continue;
            const std::string own =
                scope.path.empty() ? each.path : path.substr(std::min(scope.path.size() + 1, path.size()));
            listed.push_back(
                {.label = each.entity && scope.path.empty() ? to_text(*each.entity) + ' ' + own : own,
                 .text = each.a,
                 .other_text = each.b,
                 .differs = true,
                 .field = {each.entity, each.path},
                 .top_path = path,
                 .is_number = each.a.find_first_of("-0123456789") == 0,
                 .link = scope.path.empty() ? each.entity.value_or(Entity()) : Entity()});
        }
        if (listed.empty()) return;
        heading("Differs from the ghost");
        const std::size_t shown = std::min(listed.size(), StateTree::most_children);
        rows_.insert(rows_.end(), listed.begin(), listed.begin() + static_cast<std::ptrdiff_t>(shown));
        if (shown < listed.size()) rows_.push_back({.label = "and more"});
        heading("All fields");
    }

    /// `opens` says which of the topmost are open at first.
    void tree(const Scope& scope, const std::string& key, const std::function<bool(const Field&)>& opens) {
        for (const Field& field : scope.fields)
            node(field.value, printable(field.name), {&scope, member_path("", field.name), key, 0},
                 opens(field));
    }

    void matches(const Scope& scope, const std::string& filter) {
        const auto visit = [&](const std::string& path, const Value& leaf) {
            if (rows_.size() < StateTree::most_matches && matches_search(path, filter))
                node(leaf, printable_path(path), {&scope, path, "", 0});
            return rows_.size() < StateTree::most_matches;
        };
        for (const Field& field : scope.fields) {
            if (!for_each_leaf(field.value, member_path("", field.name), visit))
                return rows_.push_back({.label = "and more"});
        }
    }

    /// Makes rows of what is no part of the state from now on.
    void leave_state() { is_state_ = false; }

private:
    struct Place {
        const Scope* scope;
        std::string path;
        /// What the keys of this scope start with.
        std::string key;
        std::uint32_t depth;

        Place below(std::string inner) const { return {scope, std::move(inner), key, depth + 1}; }
    };

    using AddItem = std::function<void(std::size_t index, std::uint32_t depth)>;

    static bool lies_in(const std::string& path, const std::string& owner) {
        return path.starts_with(owner) &&
               (path.size() == owner.size() || path[owner.size()] == '.' || path[owner.size()] == '[');
    }

    bool differs(const std::string& top_path) const {
        return differing_.contains(top_path) || std::ranges::any_of(std::string_view(".["), [&](char next) {
                   const auto first = differing_.lower_bound(top_path + next);
                   return first != differing_.end() && lies_in(*first, top_path);
               });
    }

    /// Adds a row that folds, and returns whether it is open.
    bool fold(TreeRow row, bool open_at_first) {
        const bool open = open_at_first != toggled_.contains(row.key);
        row.fold = open ? Fold::open : Fold::closed;
        rows_.push_back(std::move(row));
        return open;
    }

    void node(const Value& value, std::string label, const Place& place, bool open_at_first = false) {
        const ValueList items(value);
        if (value.kind() == Kind::optional && items.size() != 0)
            return node(items[0], std::move(label), place, open_at_first);
        TreeRow row{.depth = place.depth, .label = std::move(label), .key = place.key + place.path};
        if (is_state_) {
            row.field = {place.scope->entity, printable_path(place.path)};
            row.top_path = place.scope->top_path(row.field.path);
            row.differs = differs(row.top_path);
        }
        const std::vector<Field> fields = value.fields();
        if (fields.empty() && items.size() == 0 && value.kind() != Kind::entities) {
            row.text = brief_text(value);
            row.is_number = is_state_ && lockstep::detail::number_of(value).has_value();
            if (value.kind() == Kind::entity) row.link = value.entity();
            return rows_.push_back(std::move(row));
        }
        row.text = summary_of(value, fields.size() + items.size());
        if (!fold(std::move(row), open_at_first)) return;
        // A lone field opens with its record, which saves a click.
        for (const Field& field : fields)
            node(field.value, printable(field.name), place.below(member_path(place.path, field.name)),
                 fields.size() == 1);
        if (value.kind() == Kind::entities) return entities(value, place);
        ranges(0, items.size(), place, place.depth + 1, [&](std::size_t index, std::uint32_t depth) {
            const std::vector<Field> entry =
                value.kind() == Kind::map ? items[index].fields() : std::vector<Field>();
            const std::string step = entry.empty() ? item_path("", index) : entry_path("", entry[0].value);
            node(entry.empty() ? items[index] : entry[1].value, printable_path(step),
                 {place.scope, place.path + step, place.key, depth});
        });
    }

    void ranges(std::size_t first, std::size_t end, const Place& owner, std::uint32_t depth,
                const AddItem& add) {
        std::size_t step = 1;
        while ((end - first + step - 1) / step > StateTree::most_children) step *= StateTree::most_children;
        for (std::size_t from = first; from < end; from += step) {
            const std::size_t to = std::min(from + step, end);
            if (step == 1) {
                add(from, depth);
            } else if (fold({.depth = depth,
                             .label = std::to_string(from) + " to " + std::to_string(to - 1),
                             .key = owner.key + owner.path + ' ' + std::to_string(from) + '+' +
                                    std::to_string(step)},
                            false)) {
                ranges(from, to, owner, depth + 1, add);
            }
        }
    }

    void entities(const Value& world, const Place& place) {
        std::vector<EntityTable> tables;
        std::vector<std::size_t> starts{0};
        for_each_table(world, [&](const EntityTable& table) {
            tables.push_back(table);
            starts.push_back(starts.back() + table.rows());
        });
        ranges(0, starts.back(), place, place.depth + 1, [&](std::size_t index, std::uint32_t depth) {
            const auto table =
                static_cast<std::size_t>(std::ranges::upper_bound(starts, index) - starts.begin() - 1);
            EntityFields entity = tables[table].entity(static_cast<std::uint32_t>(index - starts[table]));
            const std::string path = item_path(place.scope->top_path(place.path), entity.id.index);
            const std::string tag(role_text(entity, roles::name));
            if (!fold({.depth = depth,
                       .label = to_text(entity.id),
                       .text = printable(std::string(entity_label(entity)) +
                                         (tag.empty() ? "" : " \"" + tag + '"')),
                       .differs = differs(path),
                       .link = entity.id,
                       .key = place.key + path},
                      false))
                return;
            const Scope scope{path, std::move(entity.elements), entity.id};
            for (const Field& element : scope.fields)
                node(element.value, printable(element.name),
                     {&scope, member_path("", element.name), place.key + path, depth + 1});
        });
    }

    const std::set<std::string>& toggled_;
    std::vector<TreeRow>& rows_;
    std::set<std::string> differing_;
    bool is_state_ = true;
};

/// All of them, or those of an entity's resource.
Scope constants_for(const Value& constants, const Scope& scope) {
    if (!scope.entity) return {"", constants.fields()};
    const std::optional<Value> resources = constants.field("resources");
    const std::optional<Value> own =
        resources ? resources->field(role_text({*scope.entity, scope.fields}, roles::kind)) : std::nullopt;
    return {"", own ? own->fields() : std::vector<Field>()};
}

}  // namespace

void StateTree::read(const Subject& subject) {
    rows_.clear();
    RowMaker maker(toggled_, rows_);
    const SchemaLayout layout(subject.state.schema);
    const Scope scope = scope_of(Value(layout, subject.state.state), subject.entity, subject.scene);
    const auto list = [&](const Scope& part, const std::string& key,
                          const std::function<bool(const Field&)>& opens) {
        subject.filter.empty() ? maker.tree(part, key, opens) : maker.matches(part, subject.filter);
    };
    const StateRoles layout_roles(subject.state.schema);
    if (subject.filter.empty()) maker.differences(subject.differences, scope, layout_roles.entities_path);
    list(scope, scope.entity ? "entity " : "state ", [&](const Field& field) {
        if (scope.entity) return field.value.kind() == Kind::record && !roles::is_identity(field.name);
        return std::ranges::find(layout_roles.game_paths, field.name) != layout_roles.game_paths.end();
    });

    if (subject.constants == nullptr || subject.constants->schema.types.empty()) return;
    const Scope constants = constants_for(subject.constants->fields(), scope);
    maker.heading("Constants");
    const std::size_t before = rows_.size();
    maker.leave_state();
    list(constants, scope.entity ? "spec " : "constant ",
         [&](const Field& field) { return scope.entity || field.name != "resources"; });
    if (rows_.size() == before) rows_.pop_back();
}

void StateTree::toggle(const TreeRow& row) {
    if (toggled_.erase(row.key) == 0) toggled_.insert(row.key);
}

bool matches_search(std::string_view words, std::string_view typed) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return typed.empty() ||
           std::search(words.begin(), words.end(), typed.begin(), typed.end(), alike) != words.end();
}

}  // namespace lockstep::viewer
