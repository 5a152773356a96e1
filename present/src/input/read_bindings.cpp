#include <lockstep/present/input/bindings.hpp>

#include "toml_fields.hpp"

namespace lockstep::present {
namespace {

Sources read_sources(const Node* node, const Sources& choices, const std::string& what) {
    Sources sources;
    if (node == nullptr) return sources;
    if (!node->is(Node::Form::array)) return {choices[toml_choice(*node, choices, what)]};
    for (const Node& item : node->items) sources.push_back(choices[toml_choice(item, choices, what)]);
    return sources;
}

Sources read_pressables(const Node* node) {
    return read_sources(node, pressable_sources(), "free key or button");
}

Binding read_binding(const Node& node, const Control& control) {
    if (control.kind == ControlKind::button) return {.more = read_pressables(&node)};
    const bool dial = control.kind == ControlKind::dial;
    if (!node.is(Node::Form::table)) {
        node.place.fail(control.name + (dial ? R"( is a dial; write { toward = "mouse" })"
                                             : R"( is an axis; write { less = "a", more = "d" })"));
    }
    TomlFields fields(node);
    Binding binding{read_pressables(fields.find("less")), read_pressables(fields.find("more"))};
    if (dial) binding.toward = read_sources(fields.find("toward"), pointing_sources(), "pointer");
    fields.finish();
    return binding;
}

}  // namespace

Bindings read_bindings(std::string_view text, const std::string& path, std::span<const Control> controls,
                       Bindings bindings) {
    const Node document = loading::read_toml({path, 1, 1}, text);
    TomlFields file(document);
    if (const Node* players = file.find("player"); players != nullptr && !players->is(Node::Form::array))
        players->place.fail("start each player's bindings with [[player]]");
    std::size_t player = 0;
    for (const Node& table : file.items("player")) {
        if (player == most_local_players) table.place.fail("there are at most four local players");
        TomlFields fields(table);
        for (std::size_t index = 0; index < controls.size(); ++index) {
            const Node* node = fields.find(controls[index].name);
            if (node == nullptr) continue;
            Binding binding = read_binding(*node, controls[index]);
            if (player < bindings.size()) bindings[player].at(index) = std::move(binding);
        }
        fields.finish();
        ++player;
    }
    file.finish();
    return bindings;
}

}  // namespace lockstep::present
