#include <algorithm>
#include <cstring>

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/sim/world/states.hpp>

#include "context.hpp"
#include "fields.hpp"

namespace lockstep::script {
namespace {

/// The cost of reading or changing one element or event, beside that of its fields.
constexpr std::uint64_t record_instructions = 20;

[[noreturn]] void lacks(lua_State* lua, int index, std::string_view element) {
    if (!entity_at(lua, index)) throw Error("the entity is nil; did find() get a name that nothing has?");
    if (Context::of(lua).world.alive(entity_at(lua, index)))
        throw Error("entity " + display(lua, index) + " has no " + std::string(element));
    throw Error("entity " + display(lua, index) +
                " is not alive: it was destroyed, or was spawned and is alive only from the next callback");
}

Record record_of(lua_State* lua, const Layout& layout, const void* value) {
    charge(lua, record_instructions + layout.plain().packed_size / 4);
    return {layout, value};
}

std::string_view element_in(std::string_view path) { return path.substr(0, path.find('.')); }

Place place_of(const Layout& layout, std::string_view path) {
    Place place = layout.whole();
    while (path.find('.') != std::string_view::npos) {
        path.remove_prefix(path.find('.') + 1);
        place = layout.field(place, element_in(path));
    }
    return place;
}

int entity_get(lua_State* lua) {
    const Context& context = Context::of(lua);
    const std::string_view path = text_at(lua, 2);
    const std::uint32_t element = context.elements.index_of(element_in(path));
    const Place place = place_of(context.elements[element], path);
    const void* value = context.world.get(entity_at(lua, 1), element);
    if (value == nullptr) return result(lua, {});
    push_field(lua, record_of(lua, context.elements[element], value), place);
    return 1;
}

int entity_set(lua_State* lua) {
    lua_settop(lua, 3);
    const Context& context = Context::of(lua);
    const std::string_view path = text_at(lua, 2);
    const std::uint32_t element = context.elements.index_of(element_in(path));
    if (element_in(path) == roles::kind.element)
        throw Error("an entity's Origin cannot be changed; spawn another");
    void* value = context.world.get(entity_at(lua, 1), element);
    if (value == nullptr) lacks(lua, 1, element_in(path));
    Record record = record_of(lua, context.elements[element], value);
    assign_field(lua, 3, record, place_of(record.layout(), path));
    std::memcpy(value, record.decode(), record.layout().plain().size);
    return 0;
}

int entity_has(lua_State* lua) {
    const Context& context = Context::of(lua);
    const std::uint32_t element = context.elements.index_of(text_at(lua, 2));
    return result(lua, context.world.get(entity_at(lua, 1), element) != nullptr);
}

int entity_alive(lua_State* lua) { return result(lua, Context::of(lua).world.alive(entity_at(lua, 1))); }

int entity_destroy(lua_State* lua) {
    Context::of(lua).world.destroy(entity_at(lua, 1));
    return 0;
}

int entity_send(lua_State* lua) {
    const Context& context = Context::of(lua);
    count_use(context.used.events, Interpreter::of(lua).limits().events_per_tick, "events");
    const std::uint32_t type = context.events.index_of(text_at(lua, 2));
    Record event = record_of(lua, context.events[type], nullptr);
    if (!lua_isnoneornil(lua, 3)) assign_field(lua, 3, event, event.layout().whole());
    context.world.send_after(0, entity_at(lua, 1), type, event.decode());
    return 0;
}

int entity_list(lua_State* lua) {
    const Context& context = Context::of(lua);
    const std::uint32_t element = context.elements.index_of(text_at(lua, 1));
    lua_newtable(lua);
    lua_Integer count = 0;
    context.world.each<>([&](Entity entity) {
        charge(lua, 1);
        if (context.world.get(entity, element) == nullptr) return;
        push(lua, entity);
        lua_rawseti(lua, -2, ++count);
    });
    return 1;
}

int entity_find(lua_State* lua) {
    const World& world = Context::of(lua).world;
    charge(lua, world.count<Tag>());
    return result(lua, find_tagged(world, Name(text_at(lua, 1))));
}

int entity_tag(lua_State* lua) {
    const Tag* tag = element_at<Tag>(lua, 1);
    return result(lua, tag != nullptr ? Context::of(lua).text_of(tag->name) : ScriptValue());
}

const Resource& resource_at(lua_State* lua, int index) {
    const auto& content = Context::of(lua).world.service<Content>();
    const std::string name(text_at(lua, index));
    if (const Resource* resource = content.find(Name(name))) return *resource;
    std::vector<std::string> choices;
    for (const auto& [key, resource] : content.resources()) choices.push_back(resource.text);
    throw Error("there is no resource '" + name + "'; " + suggest(name, choices));
}

const Resource* origin_at(lua_State* lua, int index) {
    const Origin* origin = element_at<Origin>(lua, index);
    return origin != nullptr ? Context::of(lua).world.service<Content>().find(origin->resource) : nullptr;
}

int entity_resource(lua_State* lua) {
    const Resource* resource = origin_at(lua, 1);
    if (resource == nullptr) return result(lua, ScriptValue());
    const std::string_view placed = placed_resource_name(resource->text);
    return result(lua, resource->is_a(Name(placed)) ? std::string(placed) : resource->text);
}

int entity_is_a(lua_State* lua) {
    const Name base = resource_at(lua, 2).name;
    const Resource* resource = origin_at(lua, 1);
    return result(lua, resource != nullptr && resource->is_a(base));
}

int entity_position(lua_State* lua) {
    const Pose* pose = element_at<Pose>(lua, 1);
    if (pose == nullptr) lacks(lua, 1, "Pose");
    push_vector(lua, pose->position);
    return 1;
}

int entity_set_state(lua_State* lua) {
    auto* states = element_at<States>(lua, 1);
    if (states == nullptr) lacks(lua, 1, roles::states.element);
    states->set(Context::of(lua).keep_name(text_at(lua, 2)), lua_isnone(lua, 3) || boolean_at(lua, 3));
    return 0;
}

int entity_in_state(lua_State* lua) {
    const States* states = element_at<States>(lua, 1);
    return result(lua, states != nullptr && states->has(Name(text_at(lua, 2))));
}

/// The last value that the blueprint gives to the element, or null.
const void* value_in(const Blueprint& blueprint, std::uint32_t element) {
    const void* value = nullptr;
    for (const Blueprint::Part& part : blueprint.parts()) {
        if (part.element == element) value = blueprint.value(part);
    }
    return value;
}

/// Applies the spawn option `at` or `heading`, whose value is on top of the stack.
void place_blueprint(lua_State* lua, std::string_view option, Blueprint& blueprint) {
    const std::optional<std::uint32_t> element = Context::of(lua).world.rules().elements().find<Pose>();
    if (!element) throw Error("'" + std::string(option) + "' needs a game that has Pose as an element");
    Pose pose;
    if (const void* value = value_in(blueprint, *element)) std::memcpy(&pose, value, sizeof(pose));
    if (option == "at") {
        pose.position = vector_at(lua, -1);
        const auto [least, most] = std::minmax(pose.position.x, pose.position.y);
        if (least < -limits::coordinate || most > limits::coordinate)
            throw Error("'at' needs x and y within " + std::to_string(limits::coordinate) +
                        " m of the origin");
    }
    if (option == "heading" || push_item(lua, -1, std::string("heading")))
        pose.rotation = Quat::from_heading(Angle::from_degrees(fixed_at(lua, -1)));
    blueprint.add(*element, &pose, sizeof(pose));
}

/// The option's value is on top of the stack.
void apply_spawn_option(lua_State* lua, const std::string& option, Blueprint& blueprint) {
    Context& context = Context::of(lua);
    if (option == "at" || option == "heading") return place_blueprint(lua, option, blueprint);
    if (option == "name") {
        const Tag tag{context.keep_name(text_at(lua, -1))};
        charge(lua, context.world.count<Tag>());
        if (find_tagged(context.world, tag.name) || !context.pending_tags.insert(tag.name).second)
            throw Error("an entity is already called '" + std::string(text_at(lua, -1)) + "'");
        return blueprint.add(context.world.rules().elements().index_of<Tag>(), &tag, sizeof(tag));
    }
    if (roles::is_identity(option))
        throw Error(option + " comes from the resource or from 'name'; remove it");
    const std::uint32_t element = context.elements.index_of(option);
    Record record = record_of(lua, context.elements[element], value_in(blueprint, element));
    assign_field(lua, lua_gettop(lua), record, record.layout().whole());
    blueprint.add(element, record.decode(), record.layout().plain().size);
}

int entity_spawn(lua_State* lua) {
    const Context& context = Context::of(lua);
    count_use(context.used.spawns, Interpreter::of(lua).limits().spawns_per_tick, "spawns");
    Blueprint blueprint = resource_at(lua, 1).blueprint;
    if (!lua_isnoneornil(lua, 2)) {
        for (const ScriptValue& key : keys_of(lua, 2)) {
            lua_settop(lua, 2);
            push(lua, key);
            push_item(lua, 2, key);
            apply_spawn_option(lua, display(lua, 3), blueprint);
        }
    }
    return result(lua, context.world.spawn(blueprint));
}

}  // namespace

void open_entity_functions(lua_State* lua) {
    add_functions(lua, {{"get", native<entity_get>},
                        {"set", native<entity_set>},
                        {"has", native<entity_has>},
                        {"alive", native<entity_alive>},
                        {"destroy", native<entity_destroy>},
                        {"send", native<entity_send>},
                        {"entities", native<entity_list>},
                        {"find", native<entity_find>},
                        {"tag", native<entity_tag>},
                        {"resource", native<entity_resource>},
                        {"is_a", native<entity_is_a>},
                        {"position", native<entity_position>},
                        {"set_state", native<entity_set_state>},
                        {"in_state", native<entity_in_state>},
                        {"spawn", native<entity_spawn>}});
}

}  // namespace lockstep::script
