#include <algorithm>
#include <set>

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/sim/world/states.hpp>

#include "content/loader.hpp"
#include "content/scalars.hpp"
#include "content/tree.hpp"

namespace lockstep::loading {
namespace {

const Node* last_given(const std::vector<const Node*>& layers, std::string_view key) {
    const Node* found = nullptr;
    for (const Node* layer : layers) {
        if (const Node* own = layer->find(key)) found = own;
    }
    return found;
}

std::uint32_t read_wire_number(const Node& node, std::int32_t least, std::int32_t most) {
    return static_cast<std::uint32_t>(read_whole_number(node, node.key, {least, most}));
}

class WireReader {
public:
    WireReader(const Library& library, std::set<std::string> tags, NameTable& names)
        : library_(library), tags_(std::move(tags)), binder_(library.resource_nodes, names, &tags_) {}

    Wire read(const Node& table) {
        const Node& action = find_action(table.expect(Node::Form::table, "a wire"));
        Wire wire{.from = entity(required(table, "from"))};
        wire.on = event(required(table, "on"));
        wire.to = table.find("to") != nullptr ? entity(*table.find("to")) : wire.from;
        read_action(table, action, wire);
        if (const Node* delay = table.find("delay"))
            wire.delay = read_wire_number(*delay, 0, limits::wire_delay);
        if (const Node* once = table.find("once");
            once != nullptr && once->expect(Node::Form::boolean, "once").text == "true") {
            const std::uint32_t bit = once_counts_[wire.from]++;
            if (bit == limits::once_wires)
                once->place.fail("at most " + std::to_string(bit) +
                                 " wires from one entity may have once = true");
            wire.once = std::uint64_t{1} << bit;
        }
        return wire;
    }

private:
    static const Node& required(const Node& table, const std::string& key) {
        const Node* found = table.find(key);
        if (found == nullptr) table.place.fail("this wire has no '" + key + "'; add " + key + " = \"NAME\"");
        return found->expect(Node::Form::string, key);
    }

    static const Node& find_action(const Node& table) {
        const std::vector<std::string> actions{"send", "set", "state", "clear", "spawn", "destroy"};
        std::vector<std::string> keys{"from", "on", "to", "delay", "once", "with", "count", "radius"};
        keys.insert(keys.end(), actions.begin(), actions.end());
        const Node* action = nullptr;
        for (const Node& item : table.items) {
            if (std::count(keys.begin(), keys.end(), item.key) == 0) item.refuse_key("a wire", keys);
            if (std::count(actions.begin(), actions.end(), item.key) == 0) continue;
            if (action != nullptr)
                item.key_place.fail("this wire already has '" + action->key + "'; give each action a wire");
            action = &item;
        }
        if (action == nullptr)
            table.place.fail("this wire does nothing; add send, set, state, clear, spawn or destroy");
        for (const auto& [key, owner] :
             {std::pair{"with", "send"}, {"count", "spawn"}, {"radius", "spawn"}}) {
            if (const Node* extra = table.find(key); extra != nullptr && action->key != owner)
                extra->key_place.fail(quote(key) + " goes only with " + quote(owner));
        }
        return *action;
    }

    Name entity(const Node& name) const {
        if (tags_.contains(name.expect(Node::Form::string, name.key).text))
            return binder_.name(name.text, name.place);
        name.place.fail("the level places nothing called " + quote(name.text) + "; " +
                        suggest(name.text, std::vector<std::string>(tags_.begin(), tags_.end())));
    }

    std::uint32_t event(const Node& name) const {
        std::vector<std::string> choices;
        for (std::uint32_t index = 0; index < library_.rules.events().size(); ++index) {
            const auto& type = library_.rules.events()[index];
            if (*type.key == detail::type_key<WireDue>) continue;
            if (type.text == name.expect(Node::Form::string, name.key).text) return index;
            choices.push_back(type.text);
        }
        name.place.fail("the game has no event " + quote(name.text) + "; " + suggest(name.text, choices));
    }

    /// The bytes that come out alike over two different backgrounds are the ones that `values` gives.
    FieldPatch patch(const Node* values, const Layout& layout) const {
        FieldPatch found{layout.index, Bytes(layout.defaults.size(), 0)};
        Bytes other(layout.defaults.size(), 0xFF);
        if (values != nullptr) {
            binder_.write(*values, layout, found.bytes);
            binder_.write(*values, layout, other);
        }
        found.given.resize(other.size());
        for (std::size_t i = 0; i < other.size(); ++i) found.given[i] = found.bytes[i] == other[i];
        return found;
    }

    void read_patches(const Node& elements, Wire& wire) const {
        for (const Node& values : elements.expect(Node::Form::table, "set").items) {
            const Layout* layout = find_layout(library_.layouts.elements, values.key);
            if (layout == nullptr) {
                std::vector<std::string> choices;
                add_layout_names(library_.layouts.elements, choices);
                values.refuse_key("set", choices);
            }
            if (roles::is_identity(values.key)) values.key_place.fail("a wire cannot set " + values.key);
            wire.patches.push_back(patch(&values, *layout));
        }
    }

    void read_action(const Node& table, const Node& action, Wire& wire) const {
        if (action.key == "send") {
            const std::uint32_t type = event(action);
            const auto& entry = library_.rules.events()[type];
            wire.patches.push_back(
                patch(table.find("with"), Layout(entry.text, entry.info, library_.rules.all_bounds(), type)));
        } else if (action.key == "set") {
            wire.action = WireAction::set;
            read_patches(action, wire);
        } else if (action.key == "destroy") {
            wire.action = WireAction::destroy;
            if (action.expect(Node::Form::boolean, "destroy").text != "true")
                action.refuse("destroy", "true");
        } else if (action.key == "spawn") {
            wire.action = WireAction::spawn;
            if (!library_.resources.contains(action.expect(Node::Form::string, "spawn").text))
                refuse_reference(action.place, library_.resource_nodes, action.text);
            wire.name = binder_.name(action.text, action.place);
            if (const Node* count = table.find("count"))
                wire.count = read_wire_number(*count, 1, limits::wire_spawns);
            wire.radius = wire.count == 1 ? 0 : 2;
            if (const Node* radius = table.find("radius"))
                wire.radius = read_fixed(*radius, "radius", FieldBounds{0, 1000});
        } else {
            wire.action = action.key == "state" ? WireAction::state : WireAction::clear;
            if (!library_.rules.elements().find<States>())
                action.key_place.fail("this game has no States element");
            if (action.expect(Node::Form::string, action.key).text.empty())
                action.refuse(action.key, "a state's name");
            wire.name = binder_.name(action.text, action.place);
        }
    }

    const Library& library_;
    std::set<std::string> tags_;
    Binder binder_;
    std::map<Name, std::uint32_t> once_counts_;
};

}  // namespace

void read_wires(const std::vector<const Node*>& layers, const Library& library, Loaded& out) {
    const Node* wires = last_given(layers, "wires");
    if (wires == nullptr || wires->items.empty()) return;
    const Node* placements = last_given(layers, "place");
    WireReader reader(library, placements != nullptr ? tags_of(*placements) : std::set<std::string>(),
                      out.names);
    out.level.wires.reserve(wires->items.size());
    for (const Node& table : wires->items) out.level.wires.push_back(reader.read(table));
}

}  // namespace lockstep::loading
