#include <algorithm>
#include <map>

#include <lockstep/editor/preview.hpp>

#include "preview/specimen.hpp"

namespace lockstep::editor {

/// Shared by all items that look and collide alike.
struct Likeness {
    Datum recipe;
    Specimen specimen;
    std::size_t users = 0;
};

using Likenesses = std::map<std::string, Likeness>;

struct PreviewedItem {
    Outline outline;
    std::optional<Likenesses::iterator> likeness;
};

namespace {

Collider collider_of_wall(const Wall& wall) {
    return {.shape = Shape::box,
            .size = {distance(wall.from, wall.to) / 2 + wall.thickness / 2, wall.thickness / 2},
            .height = wall.height};
}

/// In raw units, as the sums of far coordinates do not fit a `Fixed`.
std::int64_t outline_reach(const Outline& outline) {
    if (!outline.collider) return Fixed(1).raw();
    return std::abs(std::int64_t{outline.collider->size.x.raw()}) +
           std::abs(std::int64_t{outline.collider->size.y.raw()});
}

/// Its area, if it covers `point`.
std::optional<Wide> area_if_under(const Outline& outline, Vec2 point, Fixed reach) {
    const Vec2 offset = point - outline.item.position.xy();
    if (!outline.collider || outline.collider->shape == Shape::circle) {
        const Wide area = square(outline.collider ? std::max(outline.collider->size.x, reach) : reach);
        return length_squared(offset) <= area ? std::optional(area) : std::nullopt;
    }
    const Vec2 along = direction(outline.item.heading);
    const Vec2 half{std::max(outline.collider->size.x, reach / 2),
                    std::max(outline.collider->size.y, reach / 2)};
    const Wide ahead = dot(offset, along);
    const Wide aside = dot(offset, perpendicular(along));
    if (ahead > half.x || ahead < -half.x || aside > half.y || aside < -half.y) return std::nullopt;
    return dot(Vec2{half.x, 0}, Vec2{half.y, 0});
}

bool reshapes_a_level(const Path& path) {
    if (path.empty() || path[0] != Step("level") || path.size() > 3) return path.empty();
    return path.size() < 3 ||
           std::ranges::count(Path{"base", "place", "walls", "spawn_points"}, path[2]) != 0;
}

}  // namespace

struct Preview::State {
    void forget(ItemId id) {
        const auto found = items.find(id);
        if (found == items.end()) return;
        if (const auto likeness = found->second.likeness) --(*likeness)->second.users;
        items.erase(found);
    }

    Likenesses::iterator likeness_of(const Datum& recipe) {
        const auto [found, is_new] = likenesses.try_emplace(to_text(recipe));
        if (is_new) found->second = {recipe, make_specimen(rules, *document, recipe)};
        return found;
    }

    void refresh(const LevelEditor& editor, ItemId id) {
        forget(id);
        std::optional<Item> item = editor.item(id);
        if (!item) return;
        PreviewedItem& shown = items[id] = {{std::move(*item)}};
        if (id.kind == ItemKind::wall) shown.outline.collider = collider_of_wall(shown.outline.item.wall);
        const Datum* placement = id.kind == ItemKind::entity ? document->find(editor.path_of(id)) : nullptr;
        if (placement == nullptr) return;
        Likeness& likeness = (*(shown.likeness = likeness_of(specimen_recipe(*placement))))->second;
        ++likeness.users;
        shown.outline.collider = likeness.specimen.collider;
    }

    void remake_likenesses() {
        std::erase_if(likenesses, [](const auto& one) { return one.second.users == 0; });
        for (auto& [key, likeness] : likenesses)
            likeness.specimen = make_specimen(rules, *document, likeness.recipe);
        for (auto& [id, shown] : items) {
            if (shown.likeness) shown.outline.collider = (*shown.likeness)->second.specimen.collider;
        }
    }

    Rules rules;
    const Document* document = nullptr;
    std::string level;
    std::uint64_t followed = 0;
    std::uint64_t revision = 0;
    Likenesses likenesses;
    std::map<ItemId, PreviewedItem> items;
};

Preview::Preview(Game game) {
    LOCKSTEP_ASSERT(game.rules != nullptr, "a preview needs a game on World");
    state_ = std::make_unique<State>(State{std::exchange(game.rules, nullptr)->without_starts()});
}
Preview::Preview(Preview&&) noexcept = default;
Preview& Preview::operator=(Preview&&) noexcept = default;
Preview::~Preview() = default;

void Preview::follow(const Document& document, const LevelEditor& level) {
    State& state = *state_;
    const bool same_subject = state.document == &document && state.level == level.level();
    if (same_subject && state.followed == document.revision()) return;
    const auto changes = same_subject ? document.changes_since(state.followed) : std::nullopt;
    state.document = &document;
    state.level = level.level();
    state.followed = document.revision();
    ++state.revision;
    if (!changes || std::ranges::any_of(*changes, reshapes_a_level)) {
        state.items.clear();
        state.likenesses.clear();
        for (const ItemId id : level.items()) state.refresh(level, id);
        return;
    }
    if (std::ranges::any_of(*changes, [](const Path& path) { return path[0] == Step("resource"); }))
        state.remake_likenesses();
    for (const Path& path : *changes) {
        if (const auto id = level.item_at(path)) state.refresh(level, *id);
    }
}

std::uint64_t Preview::revision() const { return state_->revision; }

void Preview::scene(Scene& out) const {
    out.reset(0);
    for (const auto& [id, shown] : state_->items) {
        const Item& item = shown.outline.item;
        const Pose pose{item.position, Quat::from_heading(item.heading)};
        const Entity entity{static_cast<std::uint32_t>(2 * id.index + (id.kind == ItemKind::wall ? 1 : 0)),
                            1};
        if (id.kind == ItemKind::wall) {
            out.add_entity(entity, "wall", pose).size =
                with_z(shown.outline.collider->size * 2, item.wall.height);
        }
        if (!shown.likeness || (*shown.likeness)->second.specimen.scene.entities.empty()) continue;
        const Scene& source = (*shown.likeness)->second.specimen.scene;
        const SceneEntity& model = source.entities.front();
        const auto label = [&](Name name) { return Label(source.names.text(name), name); };
        out.add_entity(entity, label(model.look), compose(pose, model.pose)).size = model.size;
        for (const Name state : source.states_of(model)) out.add_state(label(state));
        for (const SceneBone& bone : source.bones_of(model)) out.add_bone(label(bone.name), bone.pose);
    }
}

std::vector<const Outline*> Preview::outlines(Vec2 least, Vec2 most) const {
    std::vector<const Outline*> found;
    for (const auto& [id, shown] : state_->items) {
        const std::int64_t reach = outline_reach(shown.outline);
        const Vec3 at = shown.outline.item.position;
        if (at.x.raw() + reach >= least.x.raw() && at.x.raw() - reach <= most.x.raw() &&
            at.y.raw() + reach >= least.y.raw() && at.y.raw() - reach <= most.y.raw())
            found.push_back(&shown.outline);
    }
    return found;
}

std::optional<ItemId> Preview::pick(Vec2 point, Fixed reach) const {
    std::optional<ItemId> best;
    std::optional<Wide> least;
    for (const Outline* outline : outlines(point - Vec2{reach, reach}, point + Vec2{reach, reach})) {
        const std::optional<Wide> area = area_if_under(*outline, point, reach);
        if (!area || (least && *area > *least)) continue;
        least = area;
        best = outline->item.id;
    }
    return best;
}

std::optional<Collider> Preview::resource_scene(const std::string& resource, Scene& out) {
    LOCKSTEP_ASSERT(state_->document != nullptr, "a preview must first follow a document");
    const Specimen& specimen =
        state_->likeness_of(Datum().set("base", Datum::string(resource)))->second.specimen;
    out = specimen.scene;
    return specimen.collider;
}

}  // namespace lockstep::editor
