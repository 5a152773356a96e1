#include <algorithm>

#include "library.hpp"
#include "tokens.hpp"
#include "values.hpp"

namespace lockstep::script {
namespace {

std::int64_t size_of(std::string_view text) { return static_cast<std::int64_t>(text.size()); }

/// An optional position in `text`, from 1; a negative one counts from the end.
std::int64_t place_at(lua_State* lua, int index, std::string_view text, std::int64_t otherwise) {
    const std::int64_t place = lua_isnoneornil(lua, index) ? otherwise : integer_at(lua, index);
    return place < 0 ? size_of(text) + place + 1 : place;
}

int string_len(lua_State* lua) { return result(lua, size_of(text_at(lua, 1))); }

int string_sub(lua_State* lua) {
    const std::string_view text = text_at(lua, 1);
    const std::int64_t first = std::max<std::int64_t>(place_at(lua, 2, text, 1), 1);
    const std::int64_t last = std::min(place_at(lua, 3, text, -1), size_of(text));
    push_text(lua, first > last ? ""
                                : text.substr(static_cast<std::size_t>(first - 1),
                                              static_cast<std::size_t>(last - first + 1)));
    return 1;
}

int string_byte(lua_State* lua) {
    const std::string_view text = text_at(lua, 1);
    const std::int64_t place = place_at(lua, 2, text, 1);
    if (place < 1 || place > size_of(text)) return result(lua, {});
    return result(lua, std::int64_t{static_cast<std::uint8_t>(text[static_cast<std::size_t>(place - 1)])});
}

int string_char(lua_State* lua) {
    std::string text;
    for (int index = 1; index <= lua_gettop(lua); ++index)
        text += static_cast<char>(integer_at(lua, index, 0, 255));
    return result(lua, text);
}

int string_rep(lua_State* lua) {
    const std::string_view part = text_at(lua, 1);
    const std::int64_t count = integer_at(lua, 2);
    const std::string_view separator = lua_isnoneornil(lua, 3) ? "" : text_at(lua, 3);
    std::string text;
    for (std::int64_t done = 0; done < count; ++done) {
        charge(lua, 1);
        if (done > 0) text += separator;
        text += part;
        check_text_length(lua, text.size());
    }
    return result(lua, text);
}

template <char From, char To>
int string_recase(lua_State* lua) {
    std::string text(text_at(lua, 1));
    for (char& letter : text) {
        if (letter >= From && letter < From + 26) letter = static_cast<char>(letter - From + To);
    }
    return result(lua, text);
}

int string_find(lua_State* lua) {
    const std::string_view text = text_at(lua, 1);
    const std::string_view part = text_at(lua, 2);
    if (lua_toboolean(lua, 4) == 0 && part.find_first_of("^$*+?.([%-") != std::string_view::npos)
        throw Error("scripts have no patterns; to find plain text, call find(text, part, 1, true)");
    const std::int64_t first = std::clamp<std::int64_t>(place_at(lua, 3, text, 1), 1, size_of(text) + 2);
    charge(lua, size_of(text) * size_of(part) / 64);
    const std::size_t found = text.find(part, static_cast<std::size_t>(first - 1));
    if (found == std::string_view::npos) return result(lua, {});
    push(lua, static_cast<std::int64_t>(found + 1));
    push(lua, static_cast<std::int64_t>(found + part.size()));
    return 2;
}

/// Formats one argument by the directive that starts `rest`, after its `%`, and takes the directive off.
std::string format_argument(lua_State* lua, int index, std::string_view& rest) {
    const bool zeros = rest.starts_with('0');
    std::size_t width = 0;
    for (; !rest.empty() && is_digit(rest[0]) && width < 10; rest.remove_prefix(1))
        width = width * 10 + (rest[0] - '0');
    if (!rest.starts_with('d') && !rest.starts_with('s'))
        throw Error("string.format knows only %d, %s and %%, with a width as in %02d");
    std::string text = rest[0] == 'd' ? std::to_string(integer_at(lua, index)) : display(lua, index);
    rest.remove_prefix(1);
    if (text.size() < width)
        text.insert(zeros && text.starts_with('-') ? 1 : 0, width - text.size(), zeros ? '0' : ' ');
    return text;
}

int string_format(lua_State* lua) {
    std::string text;
    int index = 1;
    for (std::string_view rest = text_at(lua, 1); !rest.empty(); check_text_length(lua, text.size())) {
        const char letter = rest[0];
        const bool escaped = rest.starts_with("%%");
        rest.remove_prefix(escaped ? 2 : 1);
        if (letter != '%' || escaped) {
            text += letter;
        } else {
            luaL_checkany(lua, ++index);
            text += format_argument(lua, index, rest);
        }
    }
    return result(lua, text);
}

}  // namespace

void open_strings(lua_State* lua) {
    lua_newtable(lua);
    add_functions(lua, {{"len", native<string_len>},
                        {"sub", native<string_sub>},
                        {"byte", native<string_byte>},
                        {"char", native<string_char>},
                        {"rep", native<string_rep>},
                        {"upper", native<string_recase<'a', 'A'>>},
                        {"lower", native<string_recase<'A', 'a'>>},
                        {"find", native<string_find>},
                        {"format", native<string_format>}});
    lua_pushliteral(lua, "");
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
    lua_setfield(lua, -2, "string");
}

}  // namespace lockstep::script
