#include <lockstep/replay/cases/case.hpp>
#include <lockstep/sim/base/error.hpp>

#include "cases/toml_values.hpp"
#include "state/unicode.hpp"

namespace lockstep {
namespace cases {
namespace {

/// Keys with their values, as an inline table or as lines.
class TomlPairs {
public:
    void add(const std::string& key, const std::string& value) { pairs_.push_back(key + " = " + value); }
    void add_word(const std::string& key, const std::string& word) {
        if (!word.empty()) add(key, toml_string(word));
    }
    void add_path(const std::string& key, const std::filesystem::path& path) {
        const std::u8string text = path.generic_u8string();
        add_word(key, {text.begin(), text.end()});
    }
    void add_number(const std::string& key, const std::optional<std::uint64_t>& number) {
        if (!number) return;
        const std::string digits = std::to_string(*number);
        add(key, *number >> 63 != 0 ? toml_string(digits) : digits);
    }
    void add_literal(const std::string& key, const std::optional<Literal>& literal) {
        if (literal) add(key, literal->quoted ? toml_string(literal->text) : literal->text);
    }
    void add_parts(const Condition& condition) {
        add_literal("is", condition.is);
        add_literal("is_not", condition.is_not);
        add_literal("min", condition.min);
        add_literal("max", condition.max);
    }
    void add_condition(const std::string& key, const Condition& condition) {
        if (!condition.is_not && !condition.min && !condition.max) return add_literal(key, condition.is);
        TomlPairs parts;
        parts.add_parts(condition);
        add(key, parts.table());
    }

    std::string table() const { return "{ " + joined(", ") + " }"; }
    std::string lines() const { return joined("\n") + '\n'; }

private:
    std::string joined(const char* separator) const {
        std::string text;
        for (const std::string& pair : pairs_) text.append(text.empty() ? "" : separator).append(pair);
        return text;
    }

    std::vector<std::string> pairs_;
};

void write_selector(const Selector& selector, TomlPairs& pairs) {
    pairs.add_word("tag", selector.tag);
    pairs.add_word("resource", selector.resource);
    pairs.add_number("player", selector.player);
    pairs.add_number("id", selector.id);
    pairs.add_word("with", selector.with);
    if (selector.where.empty()) return;
    TomlPairs where;
    for (const auto& [path, condition] : selector.where) where.add_condition(toml_string(path), condition);
    pairs.add("where", where.table());
}

void write_span(const Expectation& expectation, TomlPairs& pairs) {
    if (expectation.when == When::at) return pairs.add_number("at", expectation.to);
    if (expectation.when == When::by) {
        if (expectation.from && *expectation.from > 0) pairs.add_number("after", *expectation.from - 1);
        if (!expectation.to && expectation.event.empty()) pairs.add_word("by", "end");
        return pairs.add_number("by", expectation.to);
    }
    pairs.add(expectation.when == When::always ? "always" : "never", "true");
    pairs.add_number("from", expectation.from);
    pairs.add_number("to", expectation.to);
}

std::string expectation_toml(const Expectation& expectation) {
    TomlPairs pairs;
    pairs.add_word("field", expectation.field);
    pairs.add_word("state", expectation.state);
    pairs.add_word("event", expectation.event);
    pairs.add_condition("count", expectation.count);
    write_selector(expectation.entities, pairs);
    pairs.add_parts(expectation.value);
    write_span(expectation, pairs);
    return pairs.table();
}

/// Bare only where reading gives the same text back.
std::string override_toml(const std::string& value) {
    const std::optional<std::int64_t> number = number_in<std::int64_t>(value);
    const bool bare = value == "true" || value == "false" || (number && std::to_string(*number) == value);
    return bare ? value : toml_string(value);
}

std::string match_toml(const Case& test) {
    TomlPairs pairs;
    pairs.add_word("description", test.description);
    pairs.add_word("game", test.game);
    if (test.replay.empty()) {
        pairs.add_word("level", test.level);
        if (test.seed != 0) pairs.add_number("seed", test.seed);
        pairs.add_number("players", test.players);
    } else {
        pairs.add_path("replay", test.replay);
        if (!test.hashes) pairs.add("hashes", "false");
        if (test.allow_unfinished) pairs.add("allow_unfinished", "true");
    }
    pairs.add_path("content_folder", test.content_folder);
    pairs.add_path("inputs", test.inputs);
    pairs.add_number("bots", test.bots);
    pairs.add_number("ticks", test.ticks);
    if (!test.expectations.empty()) {
        std::string list = "[\n";
        for (const Expectation& expectation : test.expectations)
            list += "    " + expectation_toml(expectation) + ",\n";
        pairs.add("expect", list + ']');
    }
    if (!test.csv.empty()) pairs.add("csv", toml_block(test.csv));
    return pairs.lines();
}

void expect_utf8(std::string_view text) {
    const std::size_t end = detail::end_of_utf8(text);
    if (end == text.size()) return;
    text.remove_prefix(text.rfind('\n', end) + 1);
    const std::string line = quote(text.substr(0, text.find('\n')));
    throw Error("a case holds only UTF-8, which " + detail::escape_text(line) + " is not");
}

}  // namespace
}  // namespace cases

std::string case_text(const Case& test) {
    std::string text = cases::match_toml(test);
    if (!test.overrides.empty()) text += "\n[set]\n";
    for (const auto& [key, value] : test.overrides)
        text += cases::toml_string(key) + " = " + cases::override_toml(value) + '\n';
    if (!test.content.empty()) text += "\n[content]\n";
    for (const auto& [name, file] : test.content)
        text += cases::toml_string(name) + " = " + cases::toml_block(file) + '\n';
    cases::expect_utf8(text);
    return text;
}

}  // namespace lockstep
