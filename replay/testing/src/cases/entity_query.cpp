#include "cases/entity_query.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/resource.hpp>

#include "cases/condition.hpp"
#include "cases/toml_values.hpp"
#include "cases/wording.hpp"

namespace lockstep::cases {
namespace {

std::string tag_of(const EntityFields& entity) { return std::string(role_text(entity, roles::name)); }
std::string resource_of(const EntityFields& entity) { return std::string(role_text(entity, roles::kind)); }

bool is_of_resource(const EntityFields& entity, const std::string& resource) {
    const std::string own = resource_of(entity);
    return own == resource || placed_resource_name(own) == resource;
}

bool names_one_entity(const Selector& selector) {
    return !selector.tag.empty() || selector.player || selector.id;
}

void expect_among(const char* what, const std::string& word, std::set<std::string> seen) {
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

bool EntityQuery::identifies(const EntityFields& entity, TickView& view) const {
    if (selector_.id && *selector_.id != entity.id.index) return false;
    if (selector_.player) {
        const std::vector<Entity>& avatars = view.scene().avatars;
        if (*selector_.player >= avatars.size() || avatars[*selector_.player] != entity.id) return false;
    }
    return selector_.tag.empty() || tag_of(entity) == selector_.tag;
}

bool EntityQuery::describes(const EntityFields& entity) const {
    if (!selector_.with.empty() && find_field(entity.elements, selector_.with) == nullptr) return false;
    if (!selector_.resource.empty() && !is_of_resource(entity, selector_.resource)) return false;
    for (const auto& [path, condition] : where_) {
        for (const PathMatch& match : path.follow(entity.elements)) {
            if (!match.value || !fits(*match.value, condition)) return false;
        }
    }
    return true;
}

std::vector<const EntityFields*> EntityQuery::pick(TickView& view) const {
    std::vector<const EntityFields*> picked;
    for (const EntityFields& entity : view.entities()) {
        if (identifies(entity, view) && describes(entity)) picked.push_back(&entity);
    }
    return picked;
}

bool EntityQuery::is_gone(TickView& view) const {
    return seen_ && names_one_entity(selector_) &&
           std::ranges::none_of(view.entities(),
                                [&](const EntityFields& entity) { return identifies(entity, view); });
}

void EntityQuery::search(TickView& view) {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (keys_[i].found()) continue;
        for (const EntityFields& entity : view.entities())
            keys_[i].note(where_[i].first.follow(entity.elements));
    }
    if (seen_) return;
    for (const EntityFields& entity : view.entities()) {
        seen_ = identifies(entity, view) && (counting_ || describes(entity));
        if (seen_) return;
        if (!selector_.tag.empty()) tags_.insert(tag_of(entity));
        if (!selector_.resource.empty()) resources_.emplace(placed_resource_name(resource_of(entity)));
    }
}

void EntityQuery::expect_seen() const {
    for (const KeySpellingCheck& key : keys_) key.expect_found();
    if (seen_) return;
    expect_among("tag", selector_.tag, tags_);
    if (!counting_) expect_among("resource", selector_.resource, resources_);
    throw Error("on no tick does this pick an entity: " + selector_text(selector_));
}

}  // namespace lockstep::cases
