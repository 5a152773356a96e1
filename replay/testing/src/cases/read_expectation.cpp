#include "cases/read_expectation.hpp"

#include <algorithm>

#include "cases/toml_values.hpp"

namespace lockstep::cases {
namespace {

std::vector<std::string> condition_keys() { return {"is", "is_not", "min", "max"}; }

Literal read_literal(const Node& node) {
    if (node.is(Node::Form::table) || node.is(Node::Form::array))
        node.refuse(node.key, "a number, a string, true or false");
    return {node.text, node.is(Node::Form::string)};
}

Condition read_condition_keys(const Node& table) {
    const auto part = [&](const char* key) -> std::optional<Literal> {
        const Node* node = table.find(key);
        return node != nullptr ? std::optional(read_literal(*node)) : std::nullopt;
    };
    return {part("is"), part("is_not"), part("min"), part("max")};
}

/// A bare value, or a table of conditions.
Condition read_condition(const Node& node) {
    if (!node.is(Node::Form::table)) return {.is = read_literal(node)};
    expect_keys(node, node.key, condition_keys());
    if (node.items.empty()) node.place.fail(node.key + " checks nothing; give is, is_not, min or max");
    return read_condition_keys(node);
}

Condition read_count(const Node& node) {
    Condition count = read_condition(node);
    if (!node.is(Node::Form::table)) read_whole<std::uint32_t>(node);
    for (const Node& part : node.items) read_whole<std::uint32_t>(part);
    return count;
}

/// TOML reads a path that is not in quotes as nested tables.
void read_where(const Node& table, const std::string& prefix, Selector& selector) {
    if (table.items.empty()) table.place.fail("where checks nothing; give a path and its value");
    for (const Node& item : table.items) {
        const std::vector<std::string> keys = condition_keys();
        const bool nested =
            item.is(Node::Form::table) && !item.items.empty() &&
            std::none_of(keys.begin(), keys.end(), [&](const std::string& key) { return item.find(key); });
        if (nested) {
            read_where(item, prefix + item.key + '.', selector);
        } else if (!selector.where.emplace(prefix + item.key, read_condition(item)).second) {
            item.key_place.fail(quote(prefix + item.key) + " is given twice");
        }
    }
}

/// The one of `keys` that the table has, or null.
const Node* only_one_of(const Node& table, std::initializer_list<const char*> keys) {
    const Node* found = nullptr;
    for (const char* key : keys) {
        const Node* node = table.find(key);
        if (node == nullptr) continue;
        if (found != nullptr)
            node->key_place.fail(found->key + " and " + key + " do not go together; write two expectations");
        found = node;
    }
    return found;
}

void read_subject(const Node& table, Expectation& expectation) {
    const Node* subject = only_one_of(table, {"field", "state", "event"});
    const std::string kind = subject != nullptr ? subject->key : "count";
    if (const Node* node = table.find("field")) expectation.field = read_word(*node);
    if (const Node* node = table.find("state")) expectation.state = read_word(*node);
    if (const Node* node = table.find("event")) expectation.event = read_word(*node);
    if (const Node* node = table.find("count")) expectation.count = read_count(*node);
    expectation.value = read_condition_keys(table);

    if (subject == nullptr && expectation.count.empty())
        table.place.fail("this expectation checks nothing; give field, state, event or count");
    if (kind == "field" && expectation.value.empty() && expectation.count.empty())
        table.place.fail("this field is compared with nothing; give is, is_not, min, max or count");
    only_one_of(table, {"state", "count"});
    for (const std::string& key : condition_keys()) {
        const Node* node = table.find(key);
        if (node == nullptr) continue;
        if (kind == "state" && key == "is") {
            read_flag(*node);
        } else if (kind != "field" || !expectation.count.empty()) {
            node->key_place.fail(
                key + " does not go with " + (kind == "field" ? "count" : kind) +
                (kind == "state" ? "" : "; for a number of things write count = { " + key + " = N }"));
        }
    }
}

void read_span(const Node& table, Expectation& expectation) {
    const Node* when = only_one_of(table, {"at", "by", "always", "never"});
    const std::string word = when != nullptr ? when->key : "";
    const bool throughout = word == "always" || word == "never";
    if (when == nullptr) {
        expectation.when = expectation.event.empty() ? When::at : When::by;
    } else if (throughout) {
        if (!read_flag(*when)) when->refuse(word, "true, or leave it out");
        if (!expectation.event.empty()) only_one_of(table, {"count", word.c_str()});
        expectation.when = word == "always" ? When::always : When::never;
    } else {
        expectation.when = word == "at" ? When::at : When::by;
        if (when->is(Node::Form::string) && when->text != "end") when->refuse(word, "a tick, or \"end\"");
        if (!when->is(Node::Form::string)) expectation.to = read_whole<Tick>(*when);
        if (word == "at" && !expectation.to && !expectation.event.empty())
            when->refuse(word, "a tick for an event");
    }
    if (const Node* after = table.find("after")) {
        if (expectation.when != When::by) after->key_place.fail("after goes only with by");
        expectation.from = read_whole<Tick>(*after) + 1;
        if (expectation.from == 0U) after->refuse("after", "a tick that has a next one");
    }
    for (const auto& [key, tick] : {std::pair("from", &expectation.from), std::pair("to", &expectation.to)}) {
        const Node* node = table.find(key);
        if (node == nullptr) continue;
        if (!throughout) node->key_place.fail(node->key + " goes only with always or never");
        *tick = read_whole<Tick>(*node);
    }
    if (expectation.from && expectation.to && *expectation.from > *expectation.to)
        table.place.fail("this span has no ticks: it ends before it starts");
}

}  // namespace

Selector read_selector(const Node& table) {
    Selector selector;
    if (const Node* node = table.find("tag")) selector.tag = read_word(*node);
    if (const Node* node = table.find("resource")) selector.resource = read_word(*node);
    if (const Node* node = table.find("player")) selector.player = read_whole<std::uint32_t>(*node);
    if (const Node* node = table.find("id")) selector.id = read_whole<std::uint32_t>(*node);
    if (const Node* node = table.find("with")) selector.with = read_word(*node);
    if (const Node* node = table.find("where"))
        read_where(node->expect(Node::Form::table, "where"), "", selector);
    return selector;
}

Expectation read_expectation(const Node& table) {
    for (const char* key :
         {"game", "level", "seed", "players", "inputs", "csv", "bots", "replay", "ticks", "hashes"}) {
        if (const Node* stray = table.find(key))
            stray->key_place.fail(stray->key + " belongs to the case; move it above the first [[expect]]");
    }
    expect_keys(table, "an expectation", {"field", "state", "event",    "count",  "is",    "is_not", "min",
                                          "max",   "tag",   "resource", "player", "id",    "with",   "where",
                                          "at",    "by",    "after",    "always", "never", "from",   "to"});
    Expectation expectation{.entities = read_selector(table), .line = table.place.line};
    read_subject(table, expectation);
    read_span(table, expectation);
    return expectation;
}

}  // namespace lockstep::cases
