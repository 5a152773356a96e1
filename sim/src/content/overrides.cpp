#include "content/overrides.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/toml.hpp>

#include "content/tree.hpp"

namespace lockstep::loading {
namespace {

/// "a.b[2].c" gives "a", "b", "[2]" and "c".
std::vector<std::string> split_path(std::string_view path) {
    std::vector<std::string> steps(1);
    for (const char letter : path) {
        if (letter == '.' || letter == '[') steps.emplace_back();
        if (letter != '.') steps.back() += letter;
    }
    return steps;
}

/// Tables merge, and any other value replaces what was there.
void lay_over(Node& target, Node value) {
    if (target.is(Node::Form::table) && value.is(Node::Form::table)) {
        for (Node& item : value.items) {
            Node& inner = target.find_or_add(item.key, item.place);
            lay_over(inner, std::move(item));
        }
    } else {
        value.key = target.key;
        target = std::move(value);
    }
}

}  // namespace

Override::Override(std::string key, std::string value)
    : key_(std::move(key)), value_(std::move(value)), label_("--set " + key_ + '=' + value_) {}

void Override::apply(Node& tree, const Layouts& layouts, const std::string& level) const {
    std::vector<std::string> path = full_path(tree, layouts);
    if (path[0] == "resource" || path[0] == "level") {
        const Node& all = *tree.find(path[0]);
        if (path.size() < 2) place().fail("this names no " + all.key + "; write " + all.key + ".NAME.KEY");
        if (all.find(path[1]) == nullptr) refuse_reference(place(), all, path[1]);
    } else if (!level.empty()) {
        // Otherwise the level's own setting would silently win.
        path.insert(path.begin(), {"level", level});
    }
    Node* target = &tree;
    for (const std::string& step : path) target = &descend(*target, step);
    lay_over(*target, value());
}

Node Override::value() const {
    try {
        Node document = read_toml(place(), "value = " + value_);
        if (document.items.size() == 1) return std::move(document.items.front());
    } catch (const Error&) {
        if (value_.find_first_of("[{\"'") == 0) throw;
    }
    return {.form = Node::Form::string, .text = value_, .key_place = place(), .place = place()};
}

std::vector<std::string> Override::full_path(const Node& tree, const Layouts& layouts) const {
    std::vector<std::string> path = split_path(key_);
    if (path.size() > most_depth)
        place().fail("a key is limited to " + std::to_string(most_depth) + " parts");
    const std::string first = path[0];
    if (first == "resource" || first == "level" || find_layout(layouts.settings, first) != nullptr)
        return path;

    const Node& resources = *tree.find("resource");
    std::vector<std::string> owners;
    std::vector<std::string> choices;
    for (const Layout& table : layouts.settings) {
        if (table.shape.find(first) != nullptr) owners.push_back(table.shape.path);
        for (const Shape& field : table.shape.members) choices.push_back(field.name);
    }
    if (resources.find(first) != nullptr && (path.size() > 1 || owners.empty()))
        owners.emplace_back("resource");
    if (owners.empty()) {
        if (path.size() > 1) {
            for (const Node& resource : resources.items) choices.push_back(resource.key);
            add_layout_names(layouts.settings, choices);
        }
        place().fail("there is no setting or resource " + quote(first) + "; " + suggest(first, choices));
    }
    if (owners.size() > 1)
        place().fail(quote(first) + " is ambiguous; write " + owners[0] + '.' + key_ + " or " + owners[1] +
                     '.' + key_);
    path.insert(path.begin(), owners[0]);
    return path;
}

Node& Override::descend(Node& from, const std::string& step) const {
    if (step.starts_with('[')) {
        std::size_t index = 0;
        const auto [stop, problem] = std::from_chars(step.data() + 1, step.data() + step.size(), index);
        if (problem != std::errc() || std::string_view(stop) != "]" || !from.is(Node::Form::array) ||
            index >= from.items.size())
            place().fail(quote(from.key) + " is not written with an item " + quote(step) +
                         "; set the whole of it");
        return from.items[index];
    }
    if (from.is(Node::Form::boolean)) from = {.key = from.key, .key_place = place(), .place = place()};
    if (!from.is(Node::Form::table))
        place().fail(quote(from.key) + " is not written as a table at " + from.place.text() +
                     "; set the whole of it");
    return from.find_or_add(step, place());
}

}  // namespace lockstep::loading
