#include "cases/entity_query.hpp"

#include <algorithm>
#include <numeric>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/resource.hpp>

#include "cases/condition.hpp"
#include "cases/toml_values.hpp"
#include "cases/wording.hpp"

namespace lockstep::cases {
namespace {

/// Keeps the rows in which `path` leads only to values that pass `test`.
template <class Test>
void keep_rows(const EntityTable& table, const FieldPath& path, std::vector<std::uint32_t>& rows, Test test) {
    if (rows.empty()) return;
    const std::optional<ValueList> cells =
        path.steps().empty() ? std::nullopt : table.column(path.steps()[0].text);
    if (!cells) return rows.clear();
    const FieldPath within = path.after(1);
    const auto fails = [&](const PathMatch& match) { return !match.value || !test(*match.value); };
    if (!cells->parts_like((*cells)[0])) {
        std::erase_if(rows, [&](std::uint32_t row) {
            return std::ranges::any_of(within.follow((*cells)[row]), fails);
        });
        return;
    }
    for (const PathMatch& first : within.follow((*cells)[0])) {
        if (!first.value) return rows.clear();
        const ValueList values = cells->parts_like(*first.value).value();
        std::erase_if(rows, [&](std::uint32_t row) { return !test(values[row]); });
    }
}

/// Keeps the rows in which the text of `role` passes `test`. Neighbours are mostly alike, and are tested
/// once.
template <class Test>
void keep_role(const EntityTable& table, ElementRole role, std::vector<std::uint32_t>& rows, Test test) {
    std::optional<Value> last;
    bool passed = false;
    keep_rows(table, FieldPath(member_path(role.element, role.field)), rows, [&](const Value& value) {
        if (!last || !std::ranges::equal(last->bytes(), value.bytes())) passed = test(value.text());
        last = value;
        return passed;
    });
}

bool names_one_entity(const Selector& selector) {
    return !selector.tag.empty() || selector.player || selector.id;
}

void expect_among(const char* what, const std::string& word, std::set<std::string, std::less<>> seen) {
    if (word.empty() || seen.contains(word)) return;
    seen.erase("");
    throw Error("no entity ever has the " + std::string(what) + ' ' + quote(word) + "; " +
                suggest(word, std::vector(seen.begin(), seen.end())));
}

}  // namespace

EntityQuery::EntityQuery(Selector selector, bool counting)
    : selector_(std::move(selector)),
      counting_(counting),
      seen_(counting ? !names_one_entity(selector_) : selector_.empty()) {
    where_.reserve(selector_.where.size());
    for (const auto& [path, condition] : selector_.where)
        keys_.emplace_back(where_.emplace_back(FieldPath(path), condition).first);
}

std::vector<std::string> EntityQuery::check(TickView& view) const {
    std::vector<std::string> names;
    if (selector_.player && !view.abilities().scene)
        throw Error("player needs the game's scene, and it has none");
    if (selector_.tag.empty() && selector_.resource.empty() && selector_.with.empty() && where_.empty())
        return names;
    const std::optional<TypeId> type = view.state_roles().entities_type;
    if (!type)
        throw Error("tag, resource, with and where need entities in the game's state, and it has none");
    const std::vector<std::string> elements = member_names(view.schema().types[*type]);
    if (!selector_.with.empty() &&
        std::find(elements.begin(), elements.end(), selector_.with) == elements.end())
        throw Error("the game has no element " + quote(selector_.with) + "; " +
                    suggest(selector_.with, elements));
    for (const auto& [path, condition] : selector_.where) {
        const Type* field = FieldPath(path).type_in(view.schema(), *type);
        if (field == nullptr) continue;
        const std::vector<std::string> used = check_condition(condition, view.schema(), *field, path);
        names.insert(names.end(), used.begin(), used.end());
    }
    if (counting_ && !selector_.resource.empty()) names.push_back(selector_.resource);
    return names;
}

bool EntityQuery::is_named(Entity id, TickView& view) const {
    if (selector_.id && *selector_.id != id.index) return false;
    if (!selector_.player) return true;
    const std::vector<Entity>& avatars = view.scene().avatars;
    return *selector_.player < avatars.size() && avatars[*selector_.player] == id;
}

void EntityQuery::keep_described(const EntityTable& table) const {
    if (!selector_.with.empty() && !rows_.empty() && !table.column(selector_.with)) rows_.clear();
    if (const std::string& wanted = selector_.resource; !wanted.empty())
        keep_role(table, roles::kind, rows_,
                  [&](std::string_view own) { return own == wanted || placed_resource_name(own) == wanted; });
    for (const auto& where : where_)
        keep_rows(table, where.first, rows_, [&](const Value& value) { return fits(value, where.second); });
}

void EntityQuery::visit_tables(TickView& view, bool described,
                               const std::function<void(const EntityTable&, Rows)>& visit) const {
    if (!view.world()) return;
    for_each_table(*view.world(), [&](const EntityTable& table) {
        rows_.clear();
        if (selector_.id || selector_.player) {
            const std::vector<Entity> none;
            const std::vector<Entity>& avatars = selector_.id ? none : view.scene().avatars;
            if (!selector_.id && *selector_.player >= avatars.size()) return;
            const std::optional<std::uint32_t> row =
                table.find(selector_.id ? *selector_.id : avatars[*selector_.player].index);
            if (row && is_named(table.id(*row), view)) rows_.push_back(*row);
        } else if (selector_.tag.empty() || table.column(roles::name.element)) {
            rows_.resize(table.rows());
            std::iota(rows_.begin(), rows_.end(), 0U);
        }
        if (!selector_.tag.empty() && !rows_.empty())
            keep_role(table, roles::name, rows_, [&](std::string_view tag) { return tag == selector_.tag; });
        if (described && !rows_.empty()) keep_described(table);
        if (!rows_.empty()) visit(table, rows_);
    });
}

std::vector<Entity> EntityQuery::find_ids(TickView& view, bool described) const {
    std::vector<Entity> ids;
    visit_tables(view, described, [&](const EntityTable& table, Rows rows) {
        for (const std::uint32_t row : rows) ids.push_back(table.id(row));
    });
    if (view.world()) return ids;
    for (const SceneEntity& entity : view.scene().entities) {
        if (is_named(entity.id, view)) ids.push_back(entity.id);
    }
    return ids;
}

std::vector<Entity> EntityQuery::pick_ids(TickView& view) const { return find_ids(view, true); }

std::vector<EntityFields> EntityQuery::pick(TickView& view) const {
    std::vector<EntityFields> picked;
    for_each_picked(view, [&](const EntityTable& table, Rows rows) {
        for (const std::uint32_t row : rows) picked.push_back(table.entity(row));
    });
    if (view.world()) return picked;
    for (const Entity id : pick_ids(view)) picked.push_back({id, {}});
    return picked;
}

bool EntityQuery::is_gone(TickView& view) const {
    return seen_ && names_one_entity(selector_) && find_ids(view, false).empty();
}

void EntityQuery::search(TickView& view) {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (keys_[i].found()) continue;
        for (const EntityFields& entity : view.entities())
            keys_[i].note(where_[i].first.follow(entity.elements));
    }
    if (seen_) return;
    seen_ = !find_ids(view, !counting_).empty();
    if (seen_ || !view.world()) return;
    // What there is instead, for a suggestion.
    for_each_table(*view.world(), [&](const EntityTable& table) {
        const auto gather = [&](ElementRole role, std::set<std::string, std::less<>>& texts) {
            rows_.resize(table.rows());
            std::iota(rows_.begin(), rows_.end(), 0U);
            keep_role(table, role, rows_, [&](std::string_view text) {
                return texts.emplace(role.element == roles::kind.element ? placed_resource_name(text) : text)
                    .second;
            });
        };
        if (!selector_.tag.empty()) gather(roles::name, tags_);
        if (!selector_.resource.empty()) gather(roles::kind, resources_);
    });
}

void EntityQuery::expect_seen() const {
    for (const KeySpellingCheck& key : keys_) key.expect_found();
    if (seen_) return;
    expect_among("tag", selector_.tag, tags_);
    if (!counting_) expect_among("resource", selector_.resource, resources_);
    throw Error("on no tick does this pick an entity: " + selector_text(selector_));
}

}  // namespace lockstep::cases
