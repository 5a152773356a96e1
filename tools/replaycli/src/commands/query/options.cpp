#include "commands/query/options.hpp"

#include <lockstep/replay/query/condition_watch.hpp>
#include <lockstep/sim/content/toml.hpp>
#include <lockstep/sim/fields/path.hpp>

#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// A word needs no quotes here, since the shell would take them.
std::optional<Literal> literal_option(const Arguments& arguments, const std::string& name) {
    if (!arguments.has(name)) return std::nullopt;
    const std::string text = arguments.text(name);
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
        return Literal{text.substr(1, text.size() - 2), true};
    const bool numeric = text.find_first_not_of("+-.0123456789") == std::string::npos;
    return Literal{text, !numeric && text != "true" && text != "false"};
}

Selector selector_of(const Arguments& arguments) {
    Selector selector;
    if (arguments.has("where"))
        selector = query::parse_selector("where = { " + list_text(arguments.list("where")) + " }", "--where");
    selector.tag = arguments.text("tag");
    selector.resource = arguments.text("resource");
    selector.player = arguments.number<std::uint32_t>("player");
    selector.id = arguments.number<std::uint32_t>("id");
    selector.with = arguments.text("with");
    return selector;
}

query::Query read_query(const Arguments& arguments) {
    query::Query asked{.last_only = arguments.has("last") || arguments.has("stats"),
                       .events = arguments.list("event"),
                       .all_events = arguments.has("events"),
                       .event_entities = selector_of(arguments)};
    const Condition value{literal_option(arguments, "is"), literal_option(arguments, "is-not"),
                          literal_option(arguments, "min"), literal_option(arguments, "max")};
    for (const std::string& path : arguments.list("field")) {
        static_cast<void>(FieldPath(path));
        asked.fields.push_back({path, asked.event_entities, value});
    }
    for (const std::string& text : arguments.list("when"))
        asked.conditions.push_back(query::parse_condition(text, "--when"));

    const bool lists = !asked.fields.empty() || asked.all_events || !asked.events.empty();
    if (!lists && asked.conditions.empty())
        throw Error("ask something: give --field, --event, --events or --when");
    if (!lists && !asked.event_entities.empty())
        throw Error(
            "options pick entities for --field and --event; for a condition, put the keys inside --when");
    if (asked.fields.empty() && (!value.empty() || arguments.has("last")))
        throw Error("--is, --is-not, --min, --max and --last need a --field");
    return asked;
}

}  // namespace

std::vector<Option> picker_options() {
    return {{"tag", "NAME", "Pick the entity of this name."},
            {"resource", "NAME", "Pick the entities made from this resource."},
            {"player", "N", "Pick this player's avatar."},
            {"id", "N", "Pick the entity #N."},
            {"with", "ELEMENT", "Pick the entities that have this element."},
            {"where", "KEYS", "Pick by fields, such as 'Health.damage = { min = 20 }'.", Occurs::any_number}};
}

query::Query query_of(const Arguments& arguments) try {
    return read_query(arguments);
} catch (const Error& error) {
    throw UsageError(error.what());
}

}  // namespace lockstep::cli
