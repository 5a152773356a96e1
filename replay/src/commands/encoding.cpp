// Between terms and bytes.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/fields/float_bits.hpp>
#include <lockstep/sim/fields/integer_range.hpp>
#include <lockstep/sim/fields/value_text.hpp>
#include <lockstep/sim/math/text.hpp>

#include "state/unicode.hpp"

namespace lockstep::detail {
namespace {

using loading::number_in;
using Form = Term::Form;

bool is_hex_word(std::string_view word) { return word.starts_with("0x") || word.starts_with("0X"); }

Bytes raw_command(std::string_view word) {
    constexpr const char* malformed =
        "write each command as name{field=value}, or as 0x and two hex digits a byte";
    if (!is_hex_word(word) || word.size() % 2 != 0) throw Error(malformed);
    Bytes bytes;
    for (word.remove_prefix(2); !word.empty(); word.remove_prefix(2)) {
        const std::optional<std::uint64_t> byte = number_in<std::uint64_t>(word.substr(0, 2), 16);
        if (!byte) throw Error(malformed);
        bytes.push_back(static_cast<std::uint8_t>(*byte));
    }
    return bytes;
}

/// `#7`, `#7/2` or `none`.
std::optional<Entity> entity_in(std::string_view word) {
    if (word == "none") return Entity();
    if (!word.starts_with('#')) return std::nullopt;
    const std::size_t slash = std::min(word.find('/'), word.size());
    const auto index = number_in<std::uint32_t>(word.substr(1, slash - 1));
    const auto generation = number_in<std::uint32_t>(slash == word.size() ? "1" : word.substr(slash + 1));
    return index && generation ? std::optional(Entity{*index, *generation}) : std::nullopt;
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const Named& one : list) names.push_back(escape_text(one.name));
    return names;
}

std::optional<Value> field_in(const std::optional<Value>& record, std::string_view name) {
    const std::vector<Field> fields = record ? record->fields() : std::vector<Field>();
    const Value* field = find_field(fields, name);
    return field != nullptr ? std::optional(*field) : std::nullopt;
}

std::optional<Value> item_in(const std::optional<Value>& container, std::size_t index) {
    const std::vector<Value> items = container ? container->items() : std::vector<Value>();
    return index < items.size() ? std::optional(items[index]) : std::nullopt;
}

class CommandEncoder {
public:
    CommandEncoder(const CommandType& type, const TagFinder& tagged)
        : type_(type), tagged_(tagged), out_(type.prefix) {}

    Bytes encode(const Term& command) && {
        put(command, {type_.schema.root(), type_.name, Value(type_.schema, type_.defaults),
                      Value(type_.schema, type_.item_defaults)});
        return std::move(out_);
    }

private:
    /// Where a term goes.
    struct Slot {
        TypeId type;
        std::string path;
        /// Its place in `defaults` and in `item_defaults`, if it has one.
        std::optional<Value> usual, sample;
    };

    [[noreturn]] static void refuse(const Slot& slot, const std::string& cause) {
        throw Error(escape_text(slot.path) + " " + cause);
    }

    const Type& type_of(const Slot& slot) const { return type_.schema.types[slot.type]; }

    void put_bits(std::uint64_t bits, std::uint32_t size) {
        for (std::uint32_t i = 0; i < size; ++i) out_.push_back(static_cast<std::uint8_t>(bits >> (8 * i)));
    }

    void put(const Term& term, const Slot& slot) {
        const Kind kind = type_of(slot).kind;
        if (out_.size() > limits::command_bytes) return;
        if (kind == Kind::record || kind == Kind::choice) return put_fields(term, slot);
        if (kind > Kind::record) return put_items(term, slot);
        if (term.form == Form::record || term.form == Form::list) refuse(slot, "takes a single value");
        if (kind != Kind::text) return put_bits(scalar_bits(term, slot), scalar_size(kind));
        put_bits(term.text.size(), 4);
        out_.insert(out_.end(), term.text.begin(), term.text.end());
    }

    void put_default(const Slot& slot) {
        const Kind kind = type_of(slot).kind;
        const std::optional<Value>& known = slot.usual ? slot.usual : slot.sample;
        if (!known) refuse(slot, "is missing, and its default is not known");
        if (!slot.usual && kind >= Kind::record && kind <= Kind::optional)
            return put({.form = kind == Kind::record ? Form::record : Form::list}, slot);
        out_.insert(out_.end(), known->bytes().begin(), known->bytes().end());
    }

    void put_fields(const Term& term, const Slot& slot) {
        const Type& type = type_of(slot);
        const std::vector<std::string> names = names_of(type.members);
        if (term.form != Form::record) refuse(slot, "takes fields in braces; " + suggest("", names));
        for (const Term& part : term.parts) {
            const std::string key = escape_text(part.key);
            if (type.member(part.key) == nullptr)
                refuse(slot, "has no field '" + key + "'; " + suggest(key, names));
            if (std::ranges::count(term.parts, part.key, &Term::key) > 1)
                refuse(slot, "has '" + key + "' twice");
        }
        const bool choice = type.kind == Kind::choice;
        if (choice && term.parts.size() != 1) refuse(slot, "takes exactly one field; " + suggest("", names));
        for (const Member& member : type.members) {
            const auto given = std::ranges::find(term.parts, member.name, &Term::key);
            if (choice && given == term.parts.end()) continue;
            if (choice) put_bits(Name(member.name).id(), 4);
            const Slot field{member.type, slot.path + '.' + member.name, field_in(slot.usual, member.name),
                             field_in(slot.sample, member.name)};
            given != term.parts.end() ? put(*given, field) : put_default(field);
        }
    }

    /// In a list of entities, a tag stands for all that have it.
    std::vector<Term> items_of(const Term& term, const Slot& slot) const {
        const Type& type = type_of(slot);
        if (type.kind == Kind::optional && term.form != Form::list)
            return term.form == Form::word && term.text == "none" ? std::vector<Term>() : std::vector{term};
        if (term.form != Form::list) refuse(slot, "takes a list in square brackets");
        if (type.kind != Kind::list || type_.schema.types[type.members[0].type].kind != Kind::entity)
            return term.parts;
        std::vector<Term> items;
        for (const Term& part : term.parts) {
            if (!part.text.starts_with('@')) {
                items.push_back(part);
                continue;
            }
            for (const Entity entity : find_tag(part, slot))
                items.push_back({.text = entity_id_text(entity)});
        }
        return items;
    }

    void put_items(const Term& term, const Slot& slot) {
        const Type& type = type_of(slot);
        if (type.kind == Kind::entities || type.members.size() != 1)
            refuse(slot, "has items whose field lists differ");
        const std::vector<Term> items = items_of(term, slot);
        const bool array = type.kind == Kind::array;
        const std::size_t most = array ? type.count : type.kind == Kind::optional ? 1 : items.size();
        if (items.size() > most)
            refuse(slot, fmt::format("has {} items, and room for {}", items.size(), most));
        if (!array) put_bits(items.size(), type.kind == Kind::optional ? 1 : 4);
        for (std::size_t i = 0; i < (array ? most : items.size()) && out_.size() <= limits::command_bytes;
             ++i) {
            const Slot item{type.members[0].type, fmt::format("{}[{}]", slot.path, i),
                            array ? item_in(slot.usual, i) : std::nullopt,
                            item_in(slot.sample, array ? i : 0)};
            i < items.size() ? put(items[i], item) : put_default(item);
        }
    }

    std::vector<Entity> find_tag(const Term& term, const Slot& slot) const {
        const std::string tag = escape_text(term.text);
        if (!tagged_) refuse(slot, "names " + tag + ", and a tag needs a simulation to look in");
        std::vector<Entity> found = tagged_(std::string_view(term.text).substr(1));
        if (found.empty()) refuse(slot, "names " + tag + ", and no entity has that tag");
        return found;
    }

    std::uint64_t entity_bits(const Term& term, const Slot& slot) const {
        std::optional<Entity> entity = entity_in(term.text);
        if (term.text.starts_with('@')) {
            const std::vector<Entity> found = find_tag(term, slot);
            if (found.size() > 1)
                refuse(slot, fmt::format("takes one entity, and {} have the tag {}", found.size(),
                                         escape_text(term.text)));
            entity = found[0];
        }
        if (!entity) refuse_word(term, slot, "write an entity as #7, #7/2, @tag or none");
        return entity->index | std::uint64_t{entity->generation} << 32;
    }

    std::uint64_t name_bits(const Term& term, const Slot& slot) const {
        if (term.form == Form::word && term.text == "none") return 0;
        std::vector<std::string> words;
        for (const auto& [name, text] : type_.schema.names.entries()) words.push_back(escape_text(text));
        const Name name(term.text);
        // Content can add names that the game does not declare, and quotes say that one is meant.
        if (term.form == Form::word && !words.empty() && type_.schema.names.text(name).empty())
            refuse_word(term, slot, suggest(escape_text(term.text), words));
        return name.id();
    }

    static std::uint64_t integer_bits(const Term& term, const Slot& slot, const Type& type) {
        if (!type.enumerators.empty()) {
            const auto known = std::ranges::find(type.enumerators, term.text, &NamedNumber::name);
            if (known != type.enumerators.end()) return static_cast<std::uint64_t>(known->value);
            refuse_word(term, slot, suggest(escape_text(term.text), names_of(type.enumerators)));
        }
        const auto [least, most] = integer_range(type.kind);
        if (const auto value = number_in<std::uint64_t>(term.text); value && *value <= most) return *value;
        if (const auto value = number_in<std::int64_t>(term.text); value && *value < 0 && *value >= least)
            return static_cast<std::uint64_t>(*value);
        refuse_word(term, slot, fmt::format("write a whole number from {} to {}", least, most));
    }

    std::uint64_t scalar_bits(const Term& term, const Slot& slot) const {
        const Type& type = type_of(slot);
        const std::string_view word = term.text;
        if ((type.kind == Kind::name || is_float(type.kind)) && term.form == Form::word &&
            is_hex_word(word) && word.size() == 2 + 2 * scalar_size(type.kind)) {
            if (const auto bits = number_in<std::uint64_t>(word.substr(2), 16)) return *bits;
        }
        switch (type.kind) {
            case Kind::entity:
                return entity_bits(term, slot);
            case Kind::name:
                return name_bits(term, slot);
            case Kind::boolean:
                if (word == "true" || word == "1") return 1;
                if (word == "false" || word == "0") return 0;
                refuse_word(term, slot, "write true or false");
            case Kind::fixed:
                if (const auto value = parse_fixed(word)) return static_cast<std::uint32_t>(value->raw());
                refuse_word(term, slot, "write a number from -32768 to just under 32768");
            case Kind::angle:
                if (const auto value = parse_degrees(word)) return value->raw();
                refuse_word(term, slot, "write a number of degrees");
            case Kind::f32:
            case Kind::f64:
                if (const auto bits = parse_float_bits(type.kind, word)) return *bits;
                refuse_word(term, slot, "write a number that its type can hold");
            default:
                return integer_bits(term, slot, type);
        }
    }

    [[noreturn]] static void refuse_word(const Term& term, const Slot& slot, const std::string& advice) {
        refuse(slot, "cannot be '" + escape_text(term.text.substr(0, 40)) + "'; " + advice);
    }

    const CommandType& type_;
    const TagFinder& tagged_;
    Bytes out_;
};

Term scalar_term(const Value& value) {
    switch (value.kind()) {
        case Kind::text:
            return {.form = Form::quoted, .text = std::string(value.text())};
        case Kind::name: {
            if (value.bits() == 0) return {.text = "none"};
            const bool misleads = value.text() == "none" || is_hex_word(value.text());
            return {.form = misleads ? Form::quoted : Form::word, .text = name_of(value)};
        }
        case Kind::entity: {
            const Entity entity = value.entity();
            return {.text = !entity && entity.index != 0 ? fmt::format("#{}/0", entity.index)
                                                         : entity_id_text(entity)};
        }
        case Kind::f32:
        case Kind::f64: {
            const std::string decimal = decimal_of(value);
            return {.text =
                        parse_float_bits(value.kind(), decimal) == value.bits() ? decimal : hex_of(value)};
        }
        default:
            return {.text = value.text().empty() ? integral_decimal(value) : std::string(value.text())};
    }
}

void gather_entities(const Value& value, std::vector<Entity>& entities) {
    if (value.kind() == Kind::entity && value.entity()) entities.push_back(value.entity());
    for (const Field& field : value.fields()) gather_entities(field.value, entities);
    for (const Value& item : value.items()) gather_entities(item, entities);
}

}  // namespace

Term term_of(const Value& value) {
    if (value.kind() < Kind::record) return scalar_term(value);
    const bool record = value.kind() == Kind::record || value.kind() == Kind::choice;
    Term term{.form = record ? Form::record : Form::list};
    for (const Field& field : value.fields()) term.parts.emplace_back(term_of(field.value)).key = field.name;
    for (const Value& item : value.items()) term.parts.push_back(term_of(item));
    return term;
}

Bytes encode_command(const Term& command, const CommandTypes& types, const TagFinder& tagged) {
    const auto type = std::ranges::find(types, command.key, &CommandType::name);
    const bool raw = command.form != Form::record;
    if (!raw && type == types.end()) {
        const std::string name = escape_text(command.key);
        throw Error("the game has no command '" + name + "'; " +
                    (types.empty() ? "it declares none in GameInfo::commands, so write 0x and hex digits"
                                   : suggest(name, names_of(types))));
    }
    Bytes bytes = raw ? raw_command(command.text) : CommandEncoder(*type, tagged).encode(command);
    if (bytes.size() > limits::command_bytes)
        throw Error(fmt::format("a command is longer than the limit of {} bytes", limits::command_bytes));
    return bytes;
}

std::optional<Term> decode_command(ByteView bytes, const CommandTypes& types) {
    for (const CommandType& type : types) {
        if (bytes.size() < type.prefix.size() ||
            !std::ranges::equal(bytes.first(type.prefix.size()), type.prefix))
            continue;
        try {
            Term term = term_of(Value(type.schema, bytes.subspan(type.prefix.size())));
            term.key = type.name;
            // This also refuses what the game's own reader would, such as a number that no enumerator has.
            if (std::ranges::equal(encode_command(term, types), bytes)) return term;
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a player may send any bytes
        }
    }
    return std::nullopt;
}

std::vector<Entity> entities_named(ByteView bytes, const CommandTypes& types) {
    std::vector<Entity> entities;
    if (const std::optional<Term> term = decode_command(bytes, types)) {
        const CommandType& type = *std::ranges::find(types, term->key, &CommandType::name);
        gather_entities(Value(type.schema, bytes.subspan(type.prefix.size())), entities);
    }
    return entities;
}

}  // namespace lockstep::detail
