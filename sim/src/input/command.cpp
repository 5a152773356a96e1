#include <algorithm>
#include <set>

#include <lockstep/sim/input/command.hpp>

namespace lockstep {

void check_commands(std::span<const CommandType> commands) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (commands.size() > limits::command_types)
        throw Error("a game has at most " + std::to_string(limits::command_types) + " kinds of command");
    std::set<std::string_view> names;
    for (const CommandType& type : commands) {
        const std::string& name = type.name;
        if (name.empty() || name.find_first_not_of(letters) != std::string::npos || name[0] <= '9')
            throw Error("the name of a command must be an identifier");
        if (!names.insert(name).second) throw Error("two commands are called '" + name + "'");
        for (const Bytes* fields : {&type.defaults, &type.item_defaults}) {
            if (Value(type.schema, *fields).kind() != Kind::record || type.schema.has_save_state())
                throw Error("the command '" + name + "' must be a struct with a field list");
        }
    }
}

bool same_encoding(const CommandTypes& a, const CommandTypes& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const CommandType& x, const CommandType& y) {
        return x.name == y.name && x.prefix == y.prefix && x.schema.types == y.schema.types;
    });
}

}  // namespace lockstep
