#pragma once

/// The field lists of a game's commands. See docs/reference/commands.md.

#include <span>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep {

/// One kind of command. Its bytes are `prefix`, and then its fields.
struct CommandType {
    std::string name;
    Bytes prefix;
    Schema schema;
    /// The fields of a new one.
    Bytes defaults;
    /// The same with a new item in each container, which tells the defaults of items.
    Bytes item_defaults;

    friend bool operator==(const CommandType&, const CommandType&) = default;
    LOCKSTEP_FIELDS(name, prefix, schema, defaults, item_defaults)
};

using CommandTypes = std::vector<CommandType>;

/// Throws `Error` unless the names are different identifiers, and each schema is a struct that describes its
/// defaults.
void check_commands(std::span<const CommandType> commands);

/// Whether the same bytes are the same command under both.
bool same_encoding(const CommandTypes& a, const CommandTypes& b);

namespace detail {

/// Leaves one new item in each container.
class ItemAdder : public Archive<ItemAdder, true> {
public:
    template <class T>
    void field(const char* /*name*/, T& value) {
        visit(value);
    }
    template <class T>
    void scalar(T& /*value*/) {}
    void text(std::string& /*text*/) {}
    void save_state(Bytes& /*bytes*/) {}
    void check_count(std::uint32_t /*count*/) {}

    template <class T>
    void record(T& value) {
        if constexpr (class_kind<T> == Kind::record) fields(value);
    }

    template <class T>
    void array(T* items, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) visit(items[i]);
    }

    template <class Container>
    void list(Container& items) {
        LOCKSTEP_ASSERT(++depth_ < limits::nesting, "a command cannot contain itself");
        items.clear();
        append_item(items, [&](auto& added) { this->visit(added); });
        --depth_;
    }

    template <class T>
    void optional(T& held) {
        LOCKSTEP_ASSERT(++depth_ < limits::nesting, "a command cannot contain itself");
        held.emplace(fresh<typename T::value_type>());
        visit(*held);
        --depth_;
    }

    template <class Variant>
    void choice(Variant& choice) {
        std::visit([this](auto& held) { this->visit(held); }, choice);
    }

private:
    std::uint32_t depth_ = 0;
};

template <class T>
CommandType command_type(const std::string& name, Bytes prefix, const NameTable& words) {
    T value = fresh<T>();
    CommandType type{name, std::move(prefix), schema_of(value, words), to_bytes(value), {}};
    ItemAdder().visit(value);
    type.item_defaults = to_bytes(value);
    return type;
}

template <class T>
CommandTypes command_types(std::type_identity<T> /*type*/, const std::vector<std::string>& names,
                           const NameTable& words) {
    LOCKSTEP_ASSERT(names.size() == 1, "a command that is no variant has one name");
    return {command_type<T>(names[0], {}, words)};
}

template <class... Kinds>
CommandTypes command_types(std::type_identity<std::variant<Kinds...>> /*type*/,
                           const std::vector<std::string>& names, const NameTable& words) {
    LOCKSTEP_ASSERT(names.size() == sizeof...(Kinds), "each alternative of a command needs one name");
    CommandTypes types;
    (types.push_back(
         command_type<Kinds>(names[types.size()], to_bytes(Name(positional_name(types.size()))), words)),
     ...);
    return types;
}

}  // namespace detail

/// For `GameInfo::commands`, where each command is `to_bytes` of a `T`: a struct, or a `std::variant` of
/// structs with one of `names` for each. `words` are the texts that their `Name` fields may hold.
template <class T>
CommandTypes commands_of(const std::vector<std::string>& names, const std::vector<std::string>& words = {}) {
    NameTable table;
    for (const std::string& word : words) table.add(word);
    return detail::command_types(std::type_identity<T>(), names, table);
}

}  // namespace lockstep
