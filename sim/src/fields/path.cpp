#include <algorithm>
#include <set>
#include <tuple>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_lists.hpp>
#include <lockstep/sim/fields/value_text.hpp>

namespace lockstep {
namespace {

using PathStep = FieldPath::Step;
using StepSort = PathStep::Sort;

std::string bracketed_path(std::string_view owner, std::string_view inside) {
    return std::string(owner).append("[").append(inside).append("]");
}

std::string step_path(std::string_view owner, const PathStep& step) {
    return step.sort == StepSort::name ? member_path(owner, step.text) : bracketed_path(owner, step.text);
}

// Reading a path.

/// Takes one escape, less its backslash, off the front of `rest`, and returns the bytes that it stands for.
std::optional<std::string> take_escape(std::string_view& rest) {
    if (rest.empty()) return std::nullopt;
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (letter == '"' || letter == '\\') return std::string{letter};
    if (letter == 'n') return "\n";
    const std::size_t digits = letter == 'x' ? 2 : 4;
    if ((letter != 'x' && letter != 'u') || rest.size() < digits) return std::nullopt;
    const std::optional<std::uint32_t> code = loading::number_in<std::uint32_t>(rest.substr(0, digits), 16);
    rest.remove_prefix(digits);
    if (!code) return std::nullopt;
    if (letter == 'x') return std::string{static_cast<char>(*code)};
    std::string bytes;
    detail::append_utf8(bytes, *code);
    return bytes;
}

/// Undoes the escapes that are there only for a terminal. Those of `"` and `\` stay, as `key_text` has them,
/// so that the grammar can still tell a quote from a letter.
std::optional<std::string> without_terminal_escapes(std::string_view rest) {
    std::string text;
    for (std::size_t at = rest.find('\\'); at != std::string_view::npos; at = rest.find('\\')) {
        text += rest.substr(0, at);
        rest.remove_prefix(at + 1);
        const std::optional<std::string> bytes = take_escape(rest);
        if (!bytes) return std::nullopt;
        const bool is_grammar = *bytes == "\"" || *bytes == "\\";
        text += (is_grammar ? "\\" : "") + *bytes;
    }
    return text.append(rest);
}

/// The length of the string in quotes that `text` starts with; `npos` if it never ends.
std::size_t quoted_length(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"') return at + 1;
    }
    return std::string_view::npos;
}

/// The same for brackets. A key may hold more of them, in pairs or in quotes.
std::size_t bracketed_length(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        const std::size_t length = letter == '"' ? quoted_length(text.substr(at)) : 1;
        if (length == std::string_view::npos) break;
        at += length;
        if (letter == '[') ++depth;
        if (letter == ']' && --depth == 0) return at;
    }
    return std::string_view::npos;
}

/// The contents of `word` if all of it is one string in quotes, and otherwise `word` itself.
std::string without_quotes(std::string_view word) {
    if (!word.starts_with('"') || quoted_length(word) != word.size()) return std::string(word);
    std::string text;
    for (std::size_t at = 1; at + 1 < word.size(); ++at) {
        if (word[at] == '\\') ++at;
        text += word[at];
    }
    return text;
}

std::optional<PathStep> take_bracketed_step(std::string_view& rest) {
    const std::size_t length = bracketed_length(rest);
    if (length == std::string_view::npos) return std::nullopt;
    const std::string inside(rest.substr(1, length - 2));
    rest.remove_prefix(length);
    if (inside.empty()) return PathStep{StepSort::every_stored_item};
    return PathStep{inside == "*" ? StepSort::every_value : StepSort::key, inside,
                    loading::number_in<std::uint32_t>(inside)};
}

std::optional<PathStep> take_name_step(std::string_view& rest, bool first) {
    if (!first && !rest.starts_with('.')) return std::nullopt;
    rest.remove_prefix(first ? 0 : 1);
    const std::size_t length =
        rest.starts_with('"') ? quoted_length(rest) : std::min(rest.find_first_of(".["), rest.size());
    if (length == 0 || length == std::string_view::npos) return std::nullopt;
    PathStep step{StepSort::name, without_quotes(rest.substr(0, length))};
    rest.remove_prefix(length);
    return step;
}

// Following a path through a value.

/// Whether `wanted` is another way to write `key`: with or without quotes, or by its bits. A `Name` is also
/// found by its digest, because a plain struct keeps no text for its names.
bool is_other_spelling(const Value& key, const std::string& text, const std::string& wanted) {
    const std::string word = without_quotes(wanted);
    if (key.kind() == Kind::name) {
        // Without quotes, `none` is the absence of a name.
        return wanted == detail::hex_of(key) || (wanted != "none" && key.bits() == Name(word).id());
    }
    if (without_quotes(text) == word) return true;
    // A float as reports show a value: `0.5 (0x3f000000)`.
    return is_float(key.kind()) && wanted.ends_with('(' + text + ')');
}

/// Each function takes step `at` from the place called `path`, and goes on to the end of the steps.
class ValuePathWalk {
public:
    explicit ValuePathWalk(const std::vector<PathStep>& steps) : steps_(steps) {}

    void from_value(const Value& value, std::size_t at, const std::string& path) {
        if (at == steps_.size()) return matches.push_back({path, value});
        if (value.kind() == Kind::optional) return from_optional(value, at, path);
        if (value.kind() == Kind::entities) return from_entities(value, at, path);
        if (steps_[at].sort == StepSort::name) {
            const std::optional<Value> field = value.field(steps_[at].text);
            if (!field) return matches.push_back({step_path(path, steps_[at])});
            return from_value(*field, at + 1, step_path(path, steps_[at]));
        }
        if (value.kind() == Kind::map) return from_map(value.items(), at, path);
        from_list(ValueList(value), at, path);
    }

    void from_fields(const std::vector<Field>& fields, std::size_t at, const std::string& path) {
        if (at == steps_.size()) return matches.push_back({path});
        const PathStep& step = steps_[at];
        const Value* field = step.sort == StepSort::name ? find_field(fields, step.text) : nullptr;
        if (field == nullptr) return matches.push_back({step_path(path, step)});
        from_value(*field, at + 1, step_path(path, step));
    }

    std::vector<PathMatch> matches;

private:
    void from_optional(const Value& optional, std::size_t at, const std::string& path) {
        const std::vector<Value> held = optional.items();
        if (held.empty()) return matches.push_back({path});
        from_value(held[0], steps_[at].sort == StepSort::every_stored_item ? at + 1 : at, path);
    }

    void from_list(const ValueList& items, std::size_t at, const std::string& path) {
        const PathStep& step = steps_[at];
        if (step.sort != StepSort::key) {
            for (std::size_t i = 0; i < items.size(); ++i) from_value(items[i], at + 1, item_path(path, i));
        } else if (step.index && *step.index < items.size()) {
            from_value(items[*step.index], at + 1, item_path(path, *step.index));
        } else {
            matches.push_back({step_path(path, step)});
        }
    }

    void from_entities(const Value& world, std::size_t at, const std::string& path) {
        const PathStep& step = steps_[at];
        if (step.sort == StepSort::key) {
            const std::optional<EntityFields> entity =
                step.index ? find_entity(world, *step.index) : std::nullopt;
            if (!entity) return matches.push_back({step_path(path, step)});
            return from_fields(entity->elements, at + 1, item_path(path, entity->id.index));
        }
        for (const EntityFields& entity : world.entities()) {
            if (step.sort != StepSort::name) {
                from_fields(entity.elements, at + 1, item_path(path, entity.id.index));
            } else if (find_field(entity.elements, step.text) != nullptr) {
                from_fields(entity.elements, at, item_path(path, entity.id.index));
            }
        }
    }

    void from_map(const std::vector<Value>& entries, std::size_t at, const std::string& path) {
        const PathStep& step = steps_[at];
        std::vector<std::string> keys;
        keys.reserve(entries.size());
        for (const Value& entry : entries) keys.push_back(detail::key_text(entry.fields()[0].value));
        // The exact spelling wins, so that `[none]` and `["none"]` can be two keys of one map.
        const bool exact = std::find(keys.begin(), keys.end(), step.text) != keys.end();
        bool found = step.sort != StepSort::key;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (step.sort == StepSort::key &&
                !(exact ? keys[i] == step.text
                        : is_other_spelling(entries[i].fields()[0].value, keys[i], step.text)))
                continue;
            found = true;
            from_entry(entries[i], at, bracketed_path(path, keys[i]));
        }
        if (found) return;
        for (std::string& key : keys) key = without_quotes(key);
        matches.push_back({step_path(path, step), std::nullopt, without_quotes(step.text), std::move(keys)});
    }

    void from_entry(const Value& entry, std::size_t at, const std::string& path) {
        const std::vector<Field> parts = entry.fields();
        if (steps_[at].sort != StepSort::every_stored_item) return from_value(parts[1].value, at + 1, path);
        // `scores[].value` is `scores[*]`, and its matches are given in that form.
        const bool to_value = at + 1 < steps_.size() && steps_[at + 1].text == parts[1].name;
        to_value ? from_value(parts[1].value, at + 2, path) : from_value(entry, at + 1, path);
    }

    const std::vector<PathStep>& steps_;
};

// Following a path through a schema.

/// Takes the same steps as `ValuePathWalk`, through types. A wildcard may lead to several, since each item of
/// a list may have a field list of its own. So the walk keeps all the places that the steps so far lead to,
/// each once, which bounds its time by the steps times the size of the schema.
class SchemaPathWalk {
public:
    struct Place {
        TypeId type = 0;
        /// It is one entity, which has no type of its own; `type` is that of all entities.
        bool in_entity = false;
        /// What the last step named.
        std::optional<MemberId> member;

        // Written out, since libc++ 13 has no `<=>` for an optional.
        friend bool operator<(const Place& a, const Place& b) {
            return std::tie(a.type, a.in_entity, a.member) < std::tie(b.type, b.in_entity, b.member);
        }
    };

    SchemaPathWalk(const Schema& schema, Place top, const std::vector<PathStep>& steps)
        : places{top}, schema_(schema) {
        for (const PathStep& step : steps) {
            if (places.empty()) break;
            seen_.clear();
            refusal.clear();
            for (const Place& place : std::exchange(places, {})) take(place, step);
            path = step_path(path, step);
        }
    }

    /// Where the path ends, in the order of the items. Empty if it leads nowhere.
    std::vector<Place> places;
    /// Why it leads nowhere. Empty if that is only because the schema does not tell.
    std::string refusal;
    std::string path;

private:
    void take(const Place& place, const PathStep& step) {
        const Type& type = schema_.types[place.type];
        const std::string owner = !path.empty() ? path : place.in_entity ? "an entity" : "the state";
        const bool has_items = is_container(type.kind);
        if (type.kind == Kind::optional && step.sort != StepSort::every_stored_item) {
            if (!type.members.empty()) take({type.members[0].type}, step);
        } else if (step.sort == StepSort::name && has_items) {
            const std::string one = bracketed_path(owner, type.kind == Kind::map ? step.text : "0");
            refuse(owner + " has items; write " + one + " or " + owner + "[*]");
        } else if (step.sort == StepSort::name) {
            take_name(place.type, step.text, owner);
        } else if (!has_items && (type.kind != Kind::entities || place.in_entity)) {
            refuse(owner + " is not a list, so it has no items");
        } else if (type.kind != Kind::map && step.sort == StepSort::key && !step.index) {
            refuse(owner + " is not a map; write " + owner + "[0] or " + owner + "[*]");
        } else if (type.kind == Kind::array && step.index && *step.index >= type.count) {
            refuse(owner + " has no item " + step.text + "; its length is " + std::to_string(type.count));
        } else if (type.kind == Kind::entities) {
            add({place.type, true});
        } else {
            take_items(place.type, step);
        }
    }

    void take_name(TypeId id, const std::string& name, const std::string& owner) {
        const Type& type = schema_.types[id];
        if (const Member* member = type.member(name))
            return add_member(id, static_cast<std::size_t>(member - type.members.data()));
        for (const Member& outer : type.members) {
            if (type.kind == Kind::record && !name.empty() &&
                schema_.types[outer.type].member(name) != nullptr)
                return refuse(owner + " has no field '" + name + "'; did you mean '" +
                              member_path(member_path(path, outer.name), name) + "'?");
        }
        refuse(owner + (type.kind == Kind::entities ? " has no element '" : " has no field '") + name +
               "'; " + suggest(name, member_names(type)));
    }

    void take_items(TypeId id, const PathStep& step) {
        const Type& type = schema_.types[id];
        for (std::size_t i = 0; i < type.members.size(); ++i) {
            if (type.kind == Kind::map && step.sort != StepSort::every_stored_item) {
                add_member(type.members[i].type, 1);
            } else if (!step.index || i == std::min<std::size_t>(*step.index, type.members.size() - 1)) {
                add_member(id, i);
            }
        }
    }

    void add_member(TypeId id, std::size_t position) {
        add({schema_.types[id].members[position].type, false, MemberId(id, position)});
    }

    void add(const Place& place) {
        if (seen_.insert(place).second) places.push_back(place);
    }

    void refuse(std::string reason) {
        if (refusal.empty()) refusal = std::move(reason);
    }

    const Schema& schema_;
    std::set<Place> seen_;
};

}  // namespace

std::string member_path(std::string_view owner, std::string_view name) {
    std::string path(owner);
    if (!owner.empty()) path += '.';
    const bool plain = !name.empty() && name.find_first_of(".[]\"\\") == std::string_view::npos;
    return plain ? path.append(name) : path.append(detail::quoted_text(name));
}

std::string item_path(std::string_view owner, std::size_t index) {
    return bracketed_path(owner, std::to_string(index));
}

std::string entry_path(std::string_view owner, const Value& key) {
    return bracketed_path(owner, detail::key_text(key));
}

std::string schema_path(std::string_view owner, std::string_view member) {
    return member.empty() ? bracketed_path(owner, "") : member_path(owner, member);
}

bool for_each_leaf(const Value& value, const std::string& path,
                   const std::function<bool(const std::string& path, const Value& leaf)>& visit) {
    const std::vector<Field> fields = value.fields();
    const std::vector<Value> items = value.items();
    if (fields.empty() && items.empty()) return visit(path, value);
    if (value.kind() == Kind::optional) return for_each_leaf(items[0], path, visit);
    for (const Field& field : fields) {
        if (!for_each_leaf(field.value, member_path(path, field.name), visit)) return false;
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (value.kind() == Kind::map) {
            const std::vector<Field> entry = items[i].fields();
            if (!for_each_leaf(entry[1].value, entry_path(path, entry[0].value), visit)) return false;
        } else if (!for_each_leaf(items[i], item_path(path, i), visit)) {
            return false;
        }
    }
    return true;
}

FieldPath::FieldPath(std::string_view text) {
    std::optional<FieldPath> parsed = parse(text);
    if (!parsed)
        throw Error('\'' + std::string(text) + "' is not a path; write one such as state.runners[0].speed");
    steps_ = std::move(parsed->steps_);
}

std::optional<FieldPath> FieldPath::parse(std::string_view text) {
    const std::optional<std::string> plain = without_terminal_escapes(text);
    if (!plain) return std::nullopt;
    std::vector<Step> steps;
    for (std::string_view rest = *plain; !rest.empty();) {
        std::optional<Step> step =
            rest.starts_with('[') ? take_bracketed_step(rest) : take_name_step(rest, steps.empty());
        if (!step) return std::nullopt;
        steps.push_back(std::move(*step));
    }
    return FieldPath(std::move(steps));
}

std::vector<PathMatch> FieldPath::follow(const Value& top) const {
    ValuePathWalk walk(steps_);
    walk.from_value(top, 0, "");
    return std::move(walk.matches);
}

std::vector<PathMatch> FieldPath::follow(const std::vector<Field>& top) const {
    ValuePathWalk walk(steps_);
    walk.from_fields(top, 0, "");
    return std::move(walk.matches);
}

const Type* FieldPath::type_in(const Schema& schema, TypeId top) const {
    const SchemaPathWalk walk(schema, {top, schema.types[top].kind == Kind::entities}, steps_);
    if (walk.places.empty() && walk.refusal.empty()) return nullptr;
    if (walk.places.empty()) throw Error(walk.refusal);
    const auto& [type, in_entity, member] = walk.places.front();
    if (in_entity) throw Error(walk.path + " is a whole entity; name one of its fields");
    if (member && schema.types[member->first].kind == Kind::map) {
        throw Error('\'' + walk.path + "' is not a path to one value; put a key or * between the brackets");
    }
    return &schema.types[type];
}

std::vector<MemberId> FieldPath::members_in(const Schema& schema) const {
    const SchemaPathWalk walk(schema, {schema.root()}, steps_);
    std::vector<MemberId> members;
    for (const SchemaPathWalk::Place& place : walk.places) {
        if (place.member) members.push_back(*place.member);
    }
    return members;
}

bool FieldPath::has_word_key() const {
    return std::any_of(steps_.begin(), steps_.end(), [](const Step& step) {
        return step.sort == StepSort::key && step.text.find_first_not_of("-0123456789") != std::string::npos;
    });
}

std::optional<Value> Value::find(std::string_view path) const {
    const std::optional<FieldPath> parsed = FieldPath::parse(path);
    if (!parsed) return std::nullopt;
    for (const PathMatch& match : parsed->follow(*this)) {
        if (match.value) return match.value;
    }
    return std::nullopt;
}

std::vector<std::string> member_names(const Type& type) {
    std::vector<std::string> names;
    names.reserve(type.members.size());
    for (const Member& member : type.members) names.push_back(member.name);
    return names;
}

const Type& held_type(const Schema& schema, const Type& type) {
    const Type* held = &type;
    while (held->kind == Kind::optional && !held->members.empty())
        held = &schema.types[held->members[0].type];
    return *held;
}

}  // namespace lockstep
