#include <algorithm>
#include <bit>
#include <functional>

#include <lockstep/replay/state/text.hpp>
#include <lockstep/viewer/inspector.hpp>

namespace lockstep::viewer {
namespace {

std::optional<double> number_of(const Value& value) {
    switch (value.kind()) {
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

/// Visits the values that have no parts, leaving out every path that `enter` refuses.
struct LeafWalk {
    std::function<bool(const std::string& path)> enter;
    std::function<void(const std::string& path, const Value& value)> leaf;

    void fields(const std::string& path, const std::vector<Field>& all) const {
        for (const Field& field : all)
            walk(path + (path.empty() ? "" : ".") + std::string(field.name), field.value);
    }

    void walk(const std::string& path, const Value& value) const {
        if (!enter(path)) return;
        const Kind kind = value.kind();
        if (kind <= Kind::text || kind == Kind::entities) return leaf(path, value);
        if (kind == Kind::record || kind == Kind::choice) {
            const std::vector<Field> parts = value.fields();
            return parts.empty() ? leaf(path, value) : fields(path, parts);
        }
        const std::vector<Value> items = value.items();
        if (items.empty()) return leaf(path, value);
        if (kind == Kind::optional) return walk(path, items[0]);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (kind == Kind::map) {
                const std::vector<Field> entry = items[i].fields();
                walk(path + "[" + to_text(entry[0].value) + "]", entry[1].value);
            } else {
                walk(path + "[" + std::to_string(i) + "]", items[i]);
            }
        }
    }
};

/// Looks through records for the world that holds `id`.
std::optional<std::vector<Field>> elements_of(const Value& value, Entity id) {
    if (value.kind() == Kind::entities) {
        for (EntityFields& entity : value.entities()) {
            if (entity.id == id) return std::move(entity.elements);
        }
    } else if (value.kind() == Kind::record) {
        for (const Field& field : value.fields()) {
            if (auto elements = elements_of(field.value, id)) return elements;
        }
    }
    return std::nullopt;
}

void walk_leaves(const Snapshot& snapshot, std::optional<Entity> entity, const LeafWalk& walk) {
    const Value state = snapshot.fields();
    // Only a World says which fields are an entity's. In any other game they are somewhere in the whole
    // state.
    const auto holds_entities = [](const Field& field) { return field.value.kind() == Kind::entities; };
    if (!entity || std::ranges::none_of(state.fields(), holds_entities)) return walk.walk("", state);
    if (const auto elements = elements_of(state, *entity)) walk.fields("", *elements);
}

}  // namespace

FieldRows inspect(const Snapshot& snapshot, std::optional<Entity> entity, std::size_t limit) {
    FieldRows result;
    const auto enter = [&](const std::string&) {
        result.more = result.rows.size() >= limit;
        return !result.more;
    };
    const auto leaf = [&](const std::string& path, const Value& value) {
        result.rows.push_back({path, to_text(value), number_of(value)});
    };
    walk_leaves(snapshot, entity, {enter, leaf});
    return result;
}

std::optional<double> number_at(const Snapshot& snapshot, std::optional<Entity> entity,
                                const std::string& path) {
    std::optional<double> number;
    const auto enter = [&](const std::string& place) { return path.starts_with(place); };
    const auto leaf = [&](const std::string& place, const Value& value) {
        if (place == path) number = number_of(value);
    };
    walk_leaves(snapshot, entity, {enter, leaf});
    return number;
}

}  // namespace lockstep::viewer
