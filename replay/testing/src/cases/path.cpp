#include "cases/path.hpp"

#include <algorithm>

#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "cases/toml_values.hpp"

namespace lockstep::cases {
namespace {

std::string index_text(std::size_t index) { return '[' + std::to_string(index) + ']'; }

/// Of the bracket that `text` starts with. A key in quotes may hold others.
std::size_t closing_bracket(std::string_view text) {
    std::size_t end = 1;
    if (text.starts_with("[\"")) {
        for (end = 2; end < text.size() && text[end] != '"'; ++end) end += text[end] == '\\' ? 1 : 0;
    }
    return text.find(']', end);
}

std::string_view bare_key(std::string_view key) {
    return key.size() >= 2 && key.starts_with('"') && key.ends_with('"') ? key.substr(1, key.size() - 2)
                                                                         : key;
}

}  // namespace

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

FieldPath::FieldPath(std::string_view text) {
    const std::string bad = quote(text) + " is not a path; write one such as state.runners[0].speed";
    for (std::string_view rest = text; steps_.empty() || !rest.empty();) {
        if (!steps_.empty() && rest.starts_with('[')) {
            const std::size_t close = closing_bracket(rest);
            if (close == std::string_view::npos || close == 1) throw Error(bad);
            const std::string_view inside = rest.substr(1, close - 1);
            steps_.push_back({.item = std::string(inside), .index = number_in<std::uint32_t>(inside)});
            rest.remove_prefix(close + 1);
            continue;
        }
        if (!steps_.empty() && !rest.starts_with('.')) throw Error(bad);
        rest.remove_prefix(steps_.empty() ? 0 : 1);
        steps_.push_back({.name = std::string(rest.substr(0, rest.find_first_of(".[")))});
        if (steps_.back().name.empty()) throw Error(bad);
        rest.remove_prefix(steps_.back().name.size());
    }
}

std::string FieldPath::text_before(std::size_t step) const {
    std::string text;
    for (std::size_t i = 0; i < step; ++i) {
        const auto& [name, item, index] = steps_[i];
        if (name.empty()) {
            text += '[' + item + ']';
        } else {
            text.append(i == 0 ? "" : ".").append(name);
        }
    }
    return text;
}

const Type* FieldPath::type_in(const Schema& schema, const Type& top) const {
    return type_from(schema, top, 0, top.kind == Kind::entities);
}

const Type* FieldPath::type_from(const Schema& schema, const Type& type, std::size_t step,
                                 bool in_entity) const {
    const Type& held = held_type(schema, type);
    if (step == steps_.size()) {
        if (in_entity) throw Error(text_before(step) + " is a whole entity; name one of its fields");
        return &type;
    }
    const auto& [name, item, index] = steps_[step];
    const char* top = in_entity ? "an entity" : "the state";
    const std::string owner = step == 0 ? top : text_before(step);
    const bool has_items = !in_entity && (held.kind == Kind::array || held.kind == Kind::list ||
                                          held.kind == Kind::map || held.kind == Kind::entities);
    if (held.kind == Kind::optional) return nullptr;
    if (!name.empty()) {
        const std::string one = held.kind == Kind::map ? '[' + name + ']' : "[0]";
        if (has_items) throw Error(owner + " has items; write " + owner + one + " or " + owner + "[*]");
        for (const Member& member : held.members) {
            if (member.name == name) return type_from(schema, schema.types[member.type], step + 1, false);
        }
        throw Error(owner + (in_entity ? " has no element " : " has no field ") + quote(name) + "; " +
                    suggest(name, member_names(held)));
    }
    if (!has_items) throw Error(owner + " is not a list, so it has no items");
    if (held.kind == Kind::map) {
        if (held.members.empty()) return nullptr;
        const Type& entry = schema.types[held.members[0].type];
        return type_from(schema, schema.types[entry.members[1].type], step + 1, false);
    }
    if (!index && item != "*")
        throw Error(owner + " is not a map; write " + owner + "[0] or " + owner + "[*]");
    if (held.kind == Kind::entities) return type_from(schema, held, step + 1, true);
    if (held.kind == Kind::array && index && *index >= held.count)
        throw Error(owner + " has no item " + std::to_string(*index) + "; its length is " +
                    std::to_string(held.count));
    if (held.members.empty()) return nullptr;
    const std::size_t place = std::min<std::size_t>(index.value_or(0), held.members.size() - 1);
    return type_from(schema, schema.types[held.members[place].type], step + 1, false);
}

bool FieldPath::has_word_key() const {
    return std::ranges::any_of(steps_, [](const Step& step) {
        return step.item.find_first_not_of("*-0123456789") != std::string::npos;
    });
}

std::vector<Reached> FieldPath::follow(const std::vector<Field>& top) const {
    std::vector<Reached> out;
    follow_name(top, 0, "", out);
    return out;
}

void FieldPath::follow_name(const std::vector<Field>& fields, std::size_t step, const std::string& path,
                            std::vector<Reached>& out) const {
    if (step == steps_.size()) return out.push_back({path, std::nullopt});
    const std::string longer = path + (step == 0 ? "" : ".") + steps_[step].name;
    const Value* value = find_field(fields, steps_[step].name);
    if (value == nullptr) return out.push_back({longer, std::nullopt});
    follow_value(*value, step + 1, longer, out);
}

void FieldPath::follow_value(const Value& value, std::size_t step, const std::string& path,
                             std::vector<Reached>& out) const {
    if (step == steps_.size()) return out.push_back({path, value});
    const std::vector<Value> items = value.items();
    if (value.kind() == Kind::optional) {
        return items.empty() ? out.push_back({path, std::nullopt}) : follow_value(items[0], step, path, out);
    }
    const auto& [name, item, index] = steps_[step];
    if (!name.empty()) return follow_name(value.fields(), step, path, out);
    if (value.kind() == Kind::map) return follow_key(items, step, path, out);
    if (!index && item != "*") return out.push_back({path + '[' + item + ']', std::nullopt});
    bool found = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (index && *index != i) continue;
        found = true;
        follow_value(items[i], step + 1, path + index_text(i), out);
    }
    for (const EntityFields& entity : value.entities()) {
        if (index && *index != entity.id.index) continue;
        found = true;
        follow_name(entity.elements, step + 1, path + index_text(entity.id.index), out);
    }
    if (index && !found) out.push_back({path + index_text(*index), std::nullopt});
}

void FieldPath::follow_key(const std::vector<Value>& entries, std::size_t step, const std::string& path,
                           std::vector<Reached>& out) const {
    const std::string& wanted = steps_[step].item;
    bool found = wanted == "*";
    std::vector<std::string> keys;
    for (const Value& entry : entries) {
        const std::vector<Field> pair = entry.fields();
        const std::string key = to_text(pair[0].value);
        // A plain struct keeps no text for its names.
        const bool same_name =
            pair[0].value.kind() == Kind::name &&
            Name::from_id(static_cast<std::uint32_t>(pair[0].value.bits())) == Name(bare_key(wanted));
        if (wanted != "*" && !same_name && bare_key(key) != bare_key(wanted)) {
            keys.emplace_back(bare_key(key));
            continue;
        }
        found = true;
        follow_value(pair[1].value, step + 1, std::string(path).append("[").append(key).append("]"), out);
    }
    if (!found)
        out.push_back(
            {path + '[' + wanted + ']', std::nullopt, std::string(bare_key(wanted)), std::move(keys)});
}

}  // namespace lockstep::cases
