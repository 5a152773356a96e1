#include "content/tree.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/toml.hpp>

namespace lockstep::loading {
namespace {

constexpr std::size_t most_toml_mib = 32;
constexpr std::size_t most_definitions = 10'000;

void move_items(Node& from, Node& to) {
    to.items.insert(to.items.end(), std::make_move_iterator(from.items.begin()),
                    std::make_move_iterator(from.items.end()));
}

/// Sorts a table that holds the items of several, and joins the tables in it that have the same key.
void join_tables(Node& table, const std::string& path) {
    std::vector<Node> items = std::exchange(table.items, {});
    std::stable_sort(items.begin(), items.end(), [](const Node& a, const Node& b) {
        return std::tie(a.key, a.key_place.source) < std::tie(b.key, b.key_place.source);
    });
    for (auto first = items.begin(), next = first; first != items.end(); first = next) {
        for (++next; next != items.end() && next->key == first->key; ++next) {
            if (!first->is(Node::Form::table) || !next->is(Node::Form::table)) {
                next->key_place.fail(quote(path + next->key) + " is already defined at " +
                                     first->key_place.text() + "; remove one of them");
            }
            move_items(*next, *first);
        }
        if (next - first > 1) join_tables(*first, path + first->key + '.');
        table.items.push_back(std::move(*first));
    }
}

/// No one definition is at fault, so this blames the file that has most of them.
[[noreturn]] void refuse_count(const Node& all) {
    std::map<std::string_view, std::size_t> counts;
    for (const Node& definition : all.items) ++counts[definition.key_place.source];
    const auto fullest = std::max_element(counts.begin(), counts.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
    Place{fullest->first}.fail("content is limited to " + std::to_string(most_definitions) + ' ' + all.key +
                               "s and has " + std::to_string(all.items.size()) +
                               ", of which this file defines " + std::to_string(fullest->second));
}

void check_definitions(const Node& all) {
    all.expect(Node::Form::table, all.key);
    if (all.items.size() > most_definitions) refuse_count(all);
    for (const Node& definition : all.items) {
        if (definition.key.empty() || definition.key.find_first_of(".[]@") != std::string::npos)
            definition.key_place.fail(quote(definition.key) +
                                      " cannot be a name; use one without . [ ] or @");
        if (!definition.is(Node::Form::table))
            definition.refuse(all.key + ' ' + quote(definition.key), "it as a table, [" + all.key + ".NAME]");
    }
}

}  // namespace

bool is_toml(std::string_view path) {
    constexpr std::string_view ending = ".toml";
    return path.size() >= ending.size() &&
           std::equal(ending.rbegin(), ending.rend(), path.rbegin(), [](char wanted, char letter) {
               return letter == wanted || (wanted != '.' && letter == wanted - 'a' + 'A');
           });
}

Node read_tree(const ContentFiles& files) {
    Node tree;
    std::size_t bytes = 0;
    for (const auto& [path, text] : files) {
        if (!is_toml(path)) continue;
        bytes += text.size();
        if (bytes > most_toml_mib << 20)
            Place{path}.fail("TOML files are limited to " + std::to_string(most_toml_mib) + " MiB in all");
        Node file = read_toml({path, 1, 1}, text);
        move_items(file, tree);
    }
    join_tables(tree, "");
    return tree;
}

Node& definitions(Node& tree, const std::string& sort) {
    Node& all = tree.find_or_add(sort, {});
    check_definitions(all);
    return all;
}

std::vector<const Node*> lineage(const Node& all, const Node& definition) {
    std::vector<const Node*> line{&definition};
    while (const Node* base = line.back()->find("base")) {
        const Node* next = all.find(base->expect(Node::Form::string, "base").text);
        if (next == nullptr) refuse_reference(base->place, all, base->text);
        if (auto step = std::find(line.begin(), line.end(), next); step != line.end()) {
            std::string cycle;
            for (; step != line.end(); ++step) cycle.append((*step)->key).append(" -> ");
            base->place.fail("the bases form a cycle, " + cycle + next->key + "; remove one of them");
        }
        if (line.size() > most_depth)
            base->place.fail("a " + all.key + " is limited to " + std::to_string(most_depth) +
                             " bases in a row");
        line.push_back(next);
    }
    std::reverse(line.begin(), line.end());
    return line;
}

void refuse_reference(Place place, const Node& all, std::string_view name) {
    place.fail("there is no " + all.key + ' ' + quote(name) + "; " + suggest(name, all.keys()));
}

}  // namespace lockstep::loading
