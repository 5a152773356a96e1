#include <algorithm>
#include <map>
#include <set>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/files.hpp>
#include <lockstep/sim/content/toml.hpp>
#include <lockstep/sim/fields.hpp>

#include "content/tree.hpp"

namespace lockstep {
namespace loading {
namespace {

/// What content says, with everything that does not count taken out.
struct Meaning {
    explicit Meaning(const ContentFiles& files);

    Node tree;
    ContentFiles texts;
};

Meaning::Meaning(const ContentFiles& files) {
    bool parsed = true;
    try {
        tree = read_tree(files);
    } catch (const Error&) {
        // A game may read its files in its own way, and a replay of it must still be described.
        parsed = false;
    }
    for (const auto& [path, text] : files) {
        if (!parsed || !is_toml(path)) texts[path] = plain_text(text);
    }
}

void hash_node(Sink& sink, const Node& node) {
    sink.put(static_cast<std::uint8_t>(node.form));
    write_fields(sink, node.key);
    write_fields(sink, node.text);
    sink.put_count(node.items.size());
    for (const Node& item : node.items) hash_node(sink, item);
}

std::string value_text(const Node* node) { return node == nullptr ? "" : toml_value(*node); }

const Node* item_at(const Node& array, std::size_t index) {
    return index < array.items.size() ? &array.items[index] : nullptr;
}

void compare_nodes(const Node* a, const Node* b, const std::string& key,
                   std::vector<ContentDifference>& out) {
    if (a == nullptr || b == nullptr || a->form != b->form || a->text != b->text) {
        const Node* defined = b != nullptr ? b : a;
        if (defined != nullptr)
            out.push_back({std::string(defined->place.source), key, value_text(a), value_text(b)});
    } else if (a->is(Node::Form::table)) {
        std::set<std::string> keys;
        for (const Node* side : {a, b}) {
            for (const Node& item : side->items) keys.insert(item.key);
        }
        const std::string prefix = key.empty() ? "" : key + '.';
        for (const std::string& inner : keys)
            compare_nodes(a->find(inner), b->find(inner), prefix + inner, out);
    } else {
        for (std::size_t i = 0; i < std::max(a->items.size(), b->items.size()); ++i)
            compare_nodes(item_at(*a, i), item_at(*b, i), key + '[' + std::to_string(i) + ']', out);
    }
}

ContentDifference first_differing_line(const std::string& path, std::string_view a, std::string_view b) {
    const std::string_view same =
        a.substr(0, std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
    const std::size_t start = same.rfind('\n') + 1;
    const auto line = [&](std::string_view text) {
        return std::string(text.substr(start, text.find('\n', start) - start));
    };
    return {path, "line " + std::to_string(std::count(same.begin(), same.end(), '\n') + 1), line(a), line(b)};
}

}  // namespace
}  // namespace loading

std::string plain_text(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    // Not `to_utf8`: a file that is not TOML may be binary, and only happen to start like UTF-16.
    if (text.starts_with(detail::utf8_mark)) text.remove_prefix(detail::utf8_mark.size());
    for (; !text.empty(); text.remove_prefix(1)) {
        if (!text.starts_with("\r\n")) plain += text[0] == '\r' ? '\n' : text[0];
    }
    return plain;
}

Hash content_hash(const ContentFiles& files) {
    const loading::Meaning meaning(files);
    Hasher hasher;
    loading::hash_node(hasher, meaning.tree);
    for (const auto& [path, text] : meaning.texts) {
        write_fields(hasher, path);
        write_fields(hasher, text);
    }
    return hasher.finish();
}

std::vector<ContentDifference> content_differences(const ContentFiles& a, const ContentFiles& b) {
    loading::Meaning first(a);
    loading::Meaning second(b);
    std::vector<ContentDifference> differences;
    loading::compare_nodes(&first.tree, &second.tree, "", differences);

    ContentFiles either = first.texts;
    either.insert(second.texts.begin(), second.texts.end());
    for (const auto& [path, text] : either) {
        if (first.texts.contains(path) && second.texts.contains(path) && text == second.texts[path]) continue;
        differences.push_back(loading::first_differing_line(path, first.texts[path], second.texts[path]));
    }
    return differences;
}

std::vector<std::string> level_names(const ContentFiles& files) {
    loading::Node tree = loading::read_tree(files);
    return loading::definitions(tree, "level").keys();
}

}  // namespace lockstep
