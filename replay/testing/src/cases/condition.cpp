#include "cases/condition.hpp"

#include <bit>
#include <cmath>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/math/text.hpp>

#include "cases/toml_values.hpp"

namespace lockstep::cases {
namespace {

/// Numbers of every kind are compared as unsigned ones that have the same order.
using Rank = std::uint64_t;
constexpr Rank rank_of_zero = Rank{1} << 63;

Rank signed_rank(std::int64_t number) { return static_cast<Rank>(number) ^ rank_of_zero; }

/// Nothing for a NaN.
std::optional<Rank> float_rank(double number) {
    if (std::isnan(number)) return std::nullopt;
    const auto bits = std::bit_cast<Rank>(std::fabs(number));
    return number < 0 ? rank_of_zero - bits : rank_of_zero + bits;
}

std::optional<Rank> value_rank(const Value& value) {
    if (is_float(value.kind())) return float_rank(detail::number_of(value).value());
    return value.kind() == Kind::u64 || value.kind() == Kind::angle ? value.bits()
                                                                    : signed_rank(value.integer());
}

Rank enumerator_rank(const Type& type, const std::string& name) {
    std::vector<std::string> names;
    names.reserve(type.enumerators.size());
    for (const NamedNumber& enumerator : type.enumerators) {
        if (enumerator.name == name)
            return type.kind == Kind::u64 ? static_cast<Rank>(enumerator.value)
                                          : signed_rank(enumerator.value);
        names.push_back(enumerator.name);
    }
    throw Error("it has no enumerator " + quote(name) + "; " + suggest(name, names));
}

std::optional<Rank> decimal_rank(Kind kind, const std::string& text) {
    if (kind == Kind::fixed) {
        if (const auto number = parse_fixed(text)) return signed_rank(number->raw());
    } else if (kind == Kind::angle) {
        if (const auto angle = parse_degrees(text)) return static_cast<Rank>(angle->raw());
    } else if (kind == Kind::f32) {
        if (const auto number = number_in<float>(text)) return float_rank(static_cast<double>(*number));
    } else if (kind == Kind::f64) {
        if (const auto number = number_in<double>(text)) return float_rank(*number);
    } else if (kind == Kind::boolean) {
        if (text == "true" || text == "false") return signed_rank(text == "true" ? 1 : 0);
    } else if (kind == Kind::u64) {
        return number_in<Rank>(text);
    } else if (const auto number = number_in<std::int64_t>(text)) {
        return signed_rank(*number);
    }
    return std::nullopt;
}

[[noreturn]] void refuse_literal(const Type& type, const Literal& literal, const std::string& advice) {
    throw Error("it is of type " + std::string(to_string(type.kind)) + ", and cannot be compared with " +
                (literal.quoted ? "the string " + quote(literal.text) : literal.text) + advice);
}

Rank literal_rank(const Type& type, const Literal& literal) {
    if (literal.quoted && !type.enumerators.empty()) return enumerator_rank(type, literal.text);
    const std::optional<Rank> rank = decimal_rank(type.kind, literal.text);
    if (!rank) refuse_literal(type, literal, "");
    if (literal.quoted && type.kind != Kind::u64) refuse_literal(type, literal, "; leave out the quotes");
    return *rank;
}

bool is_none(const std::optional<Literal>& literal) {
    return literal && literal->quoted && literal->text == "none";
}

/// `#12` is any generation, and `#12/2` only that one.
std::optional<Entity> entity_in(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    const std::size_t slash = text.find('/');
    const auto index = number_in<std::uint32_t>(text.substr(0, slash).substr(1));
    const auto generation =
        number_in<std::uint32_t>(slash == std::string_view::npos ? "0" : text.substr(slash + 1));
    return index && generation ? std::optional(Entity{*index, *generation}) : std::nullopt;
}

bool equals_literal(const Value& value, const Literal& literal) {
    if (value.kind() == Kind::optional) {
        const std::vector<Value> held = value.items();
        return is_none(literal) ? held.empty() : !held.empty() && equals_literal(held[0], literal);
    }
    if (value.kind() == Kind::text) return value.text() == literal.text;
    if (value.kind() == Kind::name)
        return value.bits() == Name(literal.text).id() || (is_none(literal) && value.bits() == 0);
    if (value.kind() == Kind::entity) {
        const std::optional<Entity> wanted = entity_in(literal.text);
        const Entity found = value.entity();
        if (!wanted || !found) return !wanted && !found;
        return *wanted ? *wanted == found : wanted->index == found.index;
    }
    if (scalar_size(value.kind()) == 0) refuse_literal(value.type(), literal, "");
    return value_rank(value) == literal_rank(value.type(), literal);
}

bool within_bounds(Rank rank, const Type& type, const Condition& condition) {
    const Rank least = condition.min ? literal_rank(type, *condition.min) : 0;
    const Rank most = condition.max ? literal_rank(type, *condition.max) : ~Rank{0};
    // Only an arc through 0 has its bounds the other way round.
    return least <= most ? least <= rank && rank <= most : least <= rank || rank <= most;
}

void check_arc(const Condition& condition) {
    const auto degrees = [](const std::optional<Literal>& bound) {
        return bound ? number_in<double>(bound->text).value_or(0) : 0;
    };
    const double least = degrees(condition.min);
    const double most = degrees(condition.max);
    if (condition.min && condition.max) {
        if (most - least >= 360) throw Error("every angle is in this range");
    } else if (least + most < 0 || least + most >= 360) {
        throw Error("an angle runs from 0 up to 360; for an arc through 0 give both min and max");
    }
}

void check_bounds(const Type& type, const Condition& condition) {
    if (!condition.min && !condition.max) return;
    if (type.kind == Kind::boolean || type.kind > Kind::angle)
        throw Error("min and max need a number, and it is of type " + std::string(to_string(type.kind)));
    const Rank least = condition.min ? literal_rank(type, *condition.min) : 0;
    const Rank most = condition.max ? literal_rank(type, *condition.max) : ~Rank{0};
    if (type.kind == Kind::angle) return check_arc(condition);
    if (least > most) throw Error("the range is empty: min is above max");
}

void check_literal(const Type& type, const Literal& literal) {
    if (type.kind <= Kind::angle) {
        literal_rank(type, literal);
    } else if (type.kind == Kind::entity) {
        if (!is_none(literal) && !entity_in(literal.text))
            refuse_literal(type, literal, R"(; write "#12" or "none")");
    } else if (type.kind == Kind::record || type.kind == Kind::choice) {
        refuse_literal(type, literal, "; name one of its fields: " + suggest("", member_names(type)));
    } else if (type.kind > Kind::text) {
        refuse_literal(type, literal, "; name an item, or give count");
    } else if (!literal.quoted) {
        refuse_literal(type, literal, "; write a string in quotes");
    }
}

}  // namespace

std::vector<std::string> check_condition(const Condition& condition, const Schema& schema, const Type& type,
                                         const std::string& path) {
    const Type& held = held_type(schema, type);
    std::vector<std::string> names;
    try {
        for (const std::optional<Literal>& literal : {condition.is, condition.is_not}) {
            if (!literal || (type.kind == Kind::optional && is_none(literal))) continue;
            check_literal(held, *literal);
            if (held.kind == Kind::name && !is_none(literal) && !literal->text.empty())
                names.push_back(literal->text);
        }
        check_bounds(held, condition);
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
    return names;
}

void check_count(const Condition& condition) { check_condition(condition, {}, {.kind = Kind::u64}, "count"); }

bool fits(const Value& value, const Condition& condition) {
    if (condition.is && !equals_literal(value, *condition.is)) return false;
    if (condition.is_not && equals_literal(value, *condition.is_not)) return false;
    if (!condition.min && !condition.max) return true;
    if (value.kind() == Kind::optional) {
        const std::vector<Value> held = value.items();
        return !held.empty() && fits(held[0], {.min = condition.min, .max = condition.max});
    }
    const std::optional<Rank> rank = value.kind() <= Kind::angle ? value_rank(value) : std::nullopt;
    return rank && within_bounds(*rank, value.type(), condition);
}

bool count_fits(std::uint64_t count, const Condition& condition) {
    const Type type{.kind = Kind::u64};
    if (condition.is && count != literal_rank(type, *condition.is)) return false;
    if (condition.is_not && count == literal_rank(type, *condition.is_not)) return false;
    return within_bounds(count, type, condition);
}

bool count_exceeds(std::uint64_t count, const Condition& condition) {
    return !count_fits(count, {.max = condition.is}) || !count_fits(count, {.max = condition.max});
}

}  // namespace lockstep::cases
