#include <lockstep/present/input/bindings.hpp>

#include "toml_fields.hpp"

namespace lockstep::present {
namespace {

Sources read_sources(const toml::node* node, const Sources& choices, const std::string& what) {
    Sources sources;
    if (node == nullptr) return sources;
    if (!node->is_array()) return {choices[toml_choice(*node, choices, what)]};
    for (const toml::node& item : *node->as_array())
        sources.push_back(choices[toml_choice(item, choices, what)]);
    return sources;
}

Sources read_pressables(const toml::node* node) {
    return read_sources(node, pressable_sources(), "free key or button");
}

Binding read_binding(const toml::node& node, const Control& control) {
    if (control.kind == ControlKind::button) return {.more = read_pressables(&node)};
    const bool dial = control.kind == ControlKind::dial;
    if (!node.is_table()) {
        fail_at(node.source(), control.name + (dial ? R"( is a dial; write { toward = "mouse" })"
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
    toml::table document;
    try {
        document = toml::parse(text, std::string_view(path));
    } catch (const toml::parse_error& error) {
        fail_at(error.source(), std::string(error.description()));
    }
    TomlFields file(document);
    if (const toml::node* players = file.find("player"); players != nullptr && !players->is_array())
        fail_at(players->source(), "start each player's bindings with [[player]]");
    std::size_t player = 0;
    for (const toml::node* table : file.items("player")) {
        if (player == most_local_players) fail_at(table->source(), "there are at most four local players");
        TomlFields fields(*table);
        for (std::size_t index = 0; index < controls.size(); ++index) {
            const toml::node* node = fields.find(controls[index].name);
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
