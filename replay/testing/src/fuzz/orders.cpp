#include "fuzz/orders.hpp"

#include <algorithm>
#include <array>

#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/fields/integer_range.hpp>
#include <lockstep/sim/fields/value_text.hpp>
#include <lockstep/sim/math/text.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "game_call.hpp"

namespace lockstep::detail {
namespace {

std::optional<Bytes> encoded_if_fits(const Term& command, const CommandTypes& types) {
    try {
        return encode_command(command, types);
    } catch (const Error&) {
        return std::nullopt;
    }
}

class TermInventor {
public:
    TermInventor(const Schema& schema, const Landmarks& landmarks, Random& random)
        : schema_(schema), landmarks_(landmarks), random_(random) {}

    Term invent(TypeId id) {
        const Type& type = schema_.types[id];
        if (type.kind < Kind::record) return scalar(type);
        if (type.kind == Kind::record || type.kind == Kind::choice) return record(type);
        Term list{.form = Term::Form::list};
        const std::uint32_t count = type.kind == Kind::array      ? type.count
                                    : type.kind == Kind::optional ? random_.below(2)
                                                                  : random_.below(1U << random_.below(5));
        for (std::uint32_t i = 0; i < count && !type.members.empty() && ++parts_ <= limits::command_bytes;
             ++i)
            list.parts.push_back(invent(type.members[0].type));
        return list;
    }

    /// Goes down to a random part, and invents that anew.
    void vary(Term& term, TypeId id) {
        const Type& type = schema_.types[id];
        if (term.parts.empty() || (id != schema_.root() && random_.below(4) == 0)) {
            std::string key = std::move(term.key);
            term = invent(id);
            term.key = std::move(key);
            return;
        }
        Term& part = random_.pick(term.parts);
        vary(part, term.form == Term::Form::record ? type.member(part.key)->type : type.members[0].type);
    }

private:
    Term record(const Type& type) {
        Term term{.form = Term::Form::record};
        if (type.members.empty()) return term;
        const bool choice = type.kind == Kind::choice;
        for (const Member& member :
             choice ? std::span(&random_.pick(type.members), 1) : std::span(type.members))
            term.parts.emplace_back(invent(member.type)).key = member.name;
        // A point is most telling beside something.
        if (type.member("x") != nullptr && type.member("y") != nullptr && !landmarks_.places.empty() &&
            random_.below(4) != 0) {
            const Vec2 place = random_.pick(landmarks_.places);
            for (Term& part : term.parts) {
                if (part.key != "x" && part.key != "y") continue;
                const Fixed value = (part.key == "x" ? place.x : place.y) + random_.between(-8, 8);
                part.text = is_integer(schema_.types[type.member(part.key)->type].kind)
                                ? std::to_string(round_to_int(value))
                                : to_string(value);
            }
        }
        return term;
    }

    std::string entity() {
        if (random_.below(16) == 0) return "none";
        if (landmarks_.entities.empty() || random_.below(16) == 0)
            return entity_id_text({random_.below(1U << random_.below(12)), 1 + random_.below(2)});
        return entity_id_text(random_.pick(landmarks_.entities));
    }

    Term name() {
        const auto& names = schema_.names.entries();
        if (names.empty() || random_.below(8) == 0)
            return {.form = Term::Form::quoted, .text = random_.below(2) == 0 ? "" : "unheard_of"};
        const auto chosen = std::next(names.begin(), random_.below(static_cast<std::uint32_t>(names.size())));
        return {.form = Term::Form::quoted, .text = chosen->second};
    }

    std::string integer(Kind kind) {
        const auto [least, most] = integer_range(kind);
        const std::array<std::uint64_t, 6> sizes{0, 1, random_.below(8), random_.below(128), most / 2, most};
        const std::uint64_t size = random_.pick(sizes);
        return least < 0 && random_.below(3) == 0 ? "-" + std::to_string(size + 1) : std::to_string(size);
    }

    Term scalar(const Type& type) {
        if (!type.enumerators.empty()) return {.text = random_.pick(type.enumerators).name};
        if (is_integer(type.kind)) return {.text = integer(type.kind)};
        if (type.kind == Kind::boolean) return {.text = random_.below(2) == 0 ? "true" : "false"};
        if (type.kind == Kind::entity) return {.text = entity()};
        if (type.kind == Kind::name) return name();
        if (type.kind == Kind::text) {
            constexpr std::array texts{"", "a", "%s%n", "\xff\n\"", "../"};
            return {.form = Term::Form::quoted, .text = random_.pick(texts)};
        }
        constexpr std::array ends{"0", "0.00002", "-32768", "32767.99998"};
        if (random_.below(4) == 0) return {.text = random_.pick(ends)};
        return {.text = to_string(Fixed::from_raw(random_.between(-(64 << 16), 64 << 16)))};
    }

    const Schema& schema_;
    const Landmarks& landmarks_;
    Random& random_;
    /// Bounds the work on a type of lists within lists.
    std::uint32_t parts_ = 0;
};

/// Calls `offer` while `term` holds each of its simpler forms in turn. Those that its type refuses are
/// dropped later.
void offer_simpler(Term& term, const std::function<void()>& offer) {
    const Term original = term;
    if (term.form == Term::Form::list) {
        for (std::size_t length = term.parts.size(); length > 0; length /= 2) {
            for (std::size_t from = 0; from + length <= original.parts.size(); from += length) {
                const auto first = term.parts.begin() + static_cast<std::ptrdiff_t>(from);
                term.parts.erase(first, first + static_cast<std::ptrdiff_t>(length));
                offer();
                term.parts = original.parts;
            }
        }
    } else if (term.form != Term::Form::record) {
        const std::string& text = original.text;
        std::vector<std::string> simpler{"", "0", "none", text.substr(0, text.find('.'))};
        // Ever smaller steps towards 0 find the edge of a range in a few rounds.
        const std::int64_t number = loading::number_in<std::int64_t>(text).value_or(0);
        for (std::int64_t step = number / 2; step != 0; step /= 2)
            simpler.push_back(std::to_string(number - step));
        for (const std::string& candidate : simpler) {
            term.text = candidate;
            offer();
        }
        term.text = text;
    }
    for (Term& part : term.parts) offer_simpler(part, offer);
}

}  // namespace

Landmarks Landmarks::of(const Simulation& simulation) {
    Landmarks found;
    if (simulation.abilities().scene) {
        Scene scene;
        read_scene(simulation, scene);
        for (const SceneEntity& entity : scene.entities) {
            found.entities.push_back(entity.id);
            found.places.push_back(entity.pose.position.xy());
        }
    } else if (simulation.abilities().fields) {
        const Snapshot state = read_snapshot(simulation);
        for (const EntityFields& entity : StateRoles(state.schema).entities_in(state.fields()))
            found.entities.push_back(entity.id);
    }
    return found;
}

std::optional<Bytes> invent_command(const CommandTypes& types, const Landmarks& landmarks, Random& random) {
    const CommandType& type = random.pick(types);
    Term term = TermInventor(type.schema, landmarks, random).invent(type.schema.root());
    term.key = type.name;
    return encoded_if_fits(term, types);
}

std::optional<Bytes> vary_command(ByteView command, const CommandTypes& types, const Landmarks& landmarks,
                                  Random& random) {
    std::optional<Term> term = decode_command(command, types);
    if (!term) return std::nullopt;
    const Schema& schema = std::ranges::find(types, term->key, &CommandType::name)->schema;
    TermInventor(schema, landmarks, random).vary(*term, schema.root());
    return encoded_if_fits(*term, types);
}

std::vector<Bytes> simpler_commands(ByteView command, const CommandTypes& types) {
    std::vector<Bytes> simpler;
    std::optional<Term> decoded = decode_command(command, types);
    if (!decoded) {
        if (command.empty()) return simpler;
        simpler.emplace_back(command.begin(), command.begin() + std::ssize(command) / 2);
        simpler.emplace_back(command.begin(), command.end() - 1);
        return simpler;
    }
    Term& term = *decoded;
    offer_simpler(term, [&] {
        std::optional<Bytes> bytes = encoded_if_fits(term, types);
        if (bytes && !std::ranges::equal(*bytes, command)) simpler.push_back(std::move(*bytes));
    });
    return simpler;
}

}  // namespace lockstep::detail
