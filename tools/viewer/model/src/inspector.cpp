#include <algorithm>
#include <bit>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/viewer/inspector.hpp>

namespace lockstep::viewer {
namespace {

std::optional<double> number_of(const Value& value) {
    switch (value.kind()) {
        case Kind::optional: {
            const std::vector<Value> held = value.items();
            return held.empty() ? std::nullopt : number_of(held[0]);
        }
        case Kind::u64:
            return static_cast<double>(value.bits());
        case Kind::f32:
            return std::bit_cast<float>(static_cast<std::uint32_t>(value.bits()));
        case Kind::f64:
            return std::bit_cast<double>(value.bits());
        case Kind::fixed:
            return static_cast<double>(value.integer()) / 65536;
        case Kind::angle:
            return static_cast<double>(value.integer()) * 360 / 65536;
        default:
            if (value.kind() != Kind::boolean && !is_integer(value.kind())) return std::nullopt;
            return static_cast<double>(value.integer());
    }
}

/// Where the paths of the inspector start: among the fields of `entity`, or with nothing, at the top. A
/// `World` says which fields are an entity's, and a scene may. Otherwise they are somewhere in the whole
/// state.
std::optional<std::vector<Field>> inspected_elements(const Value& state, std::optional<Entity> entity,
                                                     const Scene* scene) {
    if (!entity) return std::nullopt;
    if (scene != nullptr && !scene->paths.empty()) {
        const auto path = scene->paths.find(*entity);
        std::optional<Value> home = path != scene->paths.end() ? state.find(path->second) : std::nullopt;
        if (!home) return std::vector<Field>();
        if (home->kind() == Kind::optional && !home->items().empty()) home = home->items().front();
        return home->kind() == Kind::record ? home->fields() : std::vector<Field>{{"value", *home}};
    }
    const StateRoles layout(state.schema());
    if (!layout.entities_type) return std::nullopt;
    std::vector<EntityFields> entities = layout.entities_in(state);
    const auto found = std::ranges::find(entities, *entity, &EntityFields::id);
    return found != entities.end() ? std::move(found->elements) : std::vector<Field>();
}

}  // namespace

FieldRows inspect(const Snapshot& snapshot, std::optional<Entity> entity, std::size_t limit,
                  const Scene* scene) {
    FieldRows result;
    const auto add_row = [&](const std::string& path, const Value& value) {
        result.more = result.rows.size() >= limit;
        if (!result.more)
            result.rows.push_back({lockstep::detail::printable_path(path), to_text(value), number_of(value)});
        return !result.more;
    };
    const Value state = snapshot.fields();
    if (const auto elements = inspected_elements(state, entity, scene)) {
        for (const Field& element : *elements)
            for_each_leaf(element.value, member_path("", element.name), add_row);
    } else {
        for_each_leaf(state, "", add_row);
    }
    return result;
}

std::optional<double> number_at(const Snapshot& snapshot, std::optional<Entity> entity,
                                const std::string& path, const Scene* scene) {
    const std::optional<FieldPath> parsed = FieldPath::parse(path);
    if (!parsed) return std::nullopt;
    const Value state = snapshot.fields();
    const auto elements = inspected_elements(state, entity, scene);
    for (const PathMatch& match : elements ? parsed->follow(*elements) : parsed->follow(state)) {
        if (match.value) return number_of(*match.value);
    }
    return std::nullopt;
}

}  // namespace lockstep::viewer
