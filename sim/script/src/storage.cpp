#include "storage.hpp"

#include <algorithm>
#include <charconv>

#include <lockstep/sim/math/text.hpp>

#include "tokens.hpp"
#include "values.hpp"

namespace lockstep::script {
namespace {

constexpr int most_nested_tables = 16;

void check_stored_bytes(lua_State* lua, std::uint64_t bytes) {
    const std::uint32_t limit = Interpreter::of(lua).limits().stored_bytes;
    if (bytes > limit)
        throw Error("a script may store at most " + std::to_string(limit) +
                    " bytes in `state`, timers and the HUD");
}

std::uint64_t entry_bytes(std::string_view key, std::string_view text) {
    return stored_entry_bytes + key.size() + text.size();
}

struct LiteralWriter {
    std::string operator()(std::monostate /*nil*/) const { return "nil"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(Fixed value) const {
        return to_string(value) + (value.raw() % Fixed::raw_one == 0 ? ".0" : "");
    }
    std::string operator()(Entity value) const {
        return "#" + std::to_string(value.index) + ":" + std::to_string(value.generation);
    }
    /// A quote inside is doubled.
    std::string operator()(const std::string& value) const {
        std::string text = "'";
        for (const char letter : value) text.append(letter == '\'' ? 2 : 1, letter);
        return text + "'";
    }
};

std::string path_step(const ScriptValue& key) {
    const auto* word = std::get_if<std::string>(&key);
    if (word != nullptr && !word->empty() && std::all_of(word->begin(), word->end(), is_word_letter))
        return "." + *word;
    return "[" + std::visit(LiteralWriter(), key) + "]";
}

struct Flattener {
    lua_State* lua;
    Stored stored;
    std::uint64_t bytes = 0;

    void add(const std::string& path, std::string text) {
        bytes += entry_bytes(path, text);
        check_stored_bytes(lua, bytes);
        stored.emplace(path, std::move(text));
    }

    void visit(int index, const std::string& path, int depth) {
        charge(lua, path.size() / 8);
        if (const std::optional<ScriptValue> value = scalar_at(lua, index))
            return add(path, std::visit(LiteralWriter(), *value));
        if (!lua_istable(lua, index))
            throw Error(path + " is a " + type_name(lua, index) + ", which cannot be stored; store its name");
        if (depth == most_nested_tables)
            throw Error(path + " is nested more than " + std::to_string(most_nested_tables) +
                        " deep, or holds itself");
        const std::vector<ScriptValue> keys = keys_of(lua, index);
        if (keys.empty()) add(path, "{}");
        for (const ScriptValue& key : keys) {
            push_item(lua, index, key);
            visit(lua_gettop(lua), path + path_step(key), depth + 1);
            lua_pop(lua, 1);
        }
    }
};

[[noreturn]] void damaged() { throw Error("the script's stored state is damaged; load another snapshot"); }

void skip(std::string_view& rest, char letter) {
    if (!rest.starts_with(letter)) damaged();
    rest.remove_prefix(1);
}

template <class Integer>
Integer take_integer(std::string_view& rest) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (error != std::errc()) damaged();
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    return value;
}

std::string take_quoted(std::string_view& rest) {
    std::string text;
    for (skip(rest, '\''); !rest.empty() && (rest[0] != '\'' || rest.starts_with("''"));) {
        text += rest[0];
        rest.remove_prefix(rest[0] == '\'' ? 2 : 1);
    }
    skip(rest, '\'');
    return text;
}

Entity take_entity(std::string_view& rest) {
    skip(rest, '#');
    const auto index = take_integer<std::uint32_t>(rest);
    skip(rest, ':');
    return {index, take_integer<std::uint32_t>(rest)};
}

ScriptValue take_literal(std::string_view& rest) {
    if (rest.starts_with('\'')) return take_quoted(rest);
    if (rest.starts_with('#')) return take_entity(rest);
    const std::string_view word = rest.substr(0, rest.find(']'));
    const bool is_boolean = word == "true" || word == "false";
    if (!is_boolean && word.find('.') == std::string_view::npos) return take_integer<std::int64_t>(rest);
    rest.remove_prefix(word.size());
    if (is_boolean) return word == "true";
    const std::optional<Fixed> number = parse_fixed(word);
    if (!number) damaged();
    return *number;
}

ScriptValue take_step(std::string_view& rest) {
    if (rest.starts_with('.')) {
        std::string word(rest.begin() + 1, std::find_if_not(rest.begin() + 1, rest.end(), is_word_letter));
        rest.remove_prefix(word.size() + 1);
        return word;
    }
    skip(rest, '[');
    ScriptValue key = take_literal(rest);
    skip(rest, ']');
    return key;
}

/// Sets `table[key]` and whatever `path` adds to that, making tables on the way. Pops the table.
void place_entry(lua_State* lua, ScriptValue key, std::string_view path, std::string_view text) {
    for (; !path.empty(); key = take_step(path)) {
        if (!push_item(lua, -1, key)) {
            lua_pop(lua, 1);
            lua_newtable(lua);
            push(lua, key);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -4);
        }
        if (!lua_istable(lua, -1)) damaged();
        lua_remove(lua, -2);
    }
    push(lua, key);
    if (text == "{}") {
        lua_newtable(lua);
    } else {
        push(lua, take_literal(text));
        if (!text.empty()) damaged();
    }
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

}  // namespace

Stored store(lua_State* lua, int index, const std::string& root) {
    Flattener flattener{lua};
    if (!lua_isnoneornil(lua, index)) flattener.visit(lua_absindex(lua, index), root, 0);
    return std::move(flattener.stored);
}

void push_stored(lua_State* lua, const Stored& stored, std::string_view root) {
    lua_newtable(lua);
    for (const auto& [path, text] : stored) {
        if (!path.starts_with(root)) damaged();
        lua_pushvalue(lua, -1);
        place_entry(lua, true, std::string_view(path).substr(root.size()), text);
    }
    push_item(lua, -1, true);
    lua_remove(lua, -2);
}

void check_stored_size(lua_State* lua, const Memory& memory) {
    std::uint64_t bytes = 0;
    const auto count = [&](std::string_view key, std::string_view text) {
        charge(lua, 1);
        bytes += entry_bytes(key, text);
    };
    for (const auto& [path, text] : memory.values) count(path, text);
    for (const auto& [name, entry] : memory.hud) count(name, entry.text);
    for (const auto& [name, text] : memory.names) count({}, text);
    for (const Timer& timer : memory.timers) {
        count(timer.function, {});
        for (const auto& [path, text] : timer.argument) count(path, text);
    }
    check_stored_bytes(lua, bytes);
}

}  // namespace lockstep::script
