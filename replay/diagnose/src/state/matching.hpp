#pragma once

/// What corresponds to what, between two states whose schemas may differ.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep::detail {

/// Stands in a `Difference` for the side that has no such part.
inline constexpr const char* absent_text = "(absent)";

/// For each type of `schema`, a number that it shares with exactly the types that are laid out and named
/// alike, in any schema numbered by the same `builder`.
std::vector<TypeId> number_types(const Schema& schema, SchemaBuilder& builder);

/// Whether two scalars or texts mean the same, whatever an integer's width or an enumerator's number.
bool same_scalar(const Value& a, const Value& b);

/// A text that two map keys share when they mean the same.
std::string key_identity(const Value& key);

/// Two parts that correspond. One is null if its side has no such part.
template <class Part>
struct Counterparts {
    const Part* a = nullptr;
    const Part* b = nullptr;
};

/// Pairs parts with equal keys, in the order of `a`; what only `b` has comes last. Repeats pair in order.
///
/// Two states nearly always list the same parts in the same order, so they are first walked side by side, in
/// linear time. Only from the first keys that differ is the rest of `b` indexed, and the rest of `a` looked
/// up.
template <class Part, class KeyOf>
std::vector<Counterparts<Part>> pair_by_key(const std::vector<Part>& a, const std::vector<Part>& b,
                                            KeyOf key_of) {
    std::vector<Counterparts<Part>> pairs;
    std::size_t aligned = 0;
    for (; aligned < a.size() && aligned < b.size() && key_of(a[aligned]) == key_of(b[aligned]); ++aligned) {
        pairs.push_back({&a[aligned], &b[aligned]});
    }
    std::multimap<decltype(key_of(a[0])), const Part*> unpaired;
    for (std::size_t i = aligned; i < b.size(); ++i) unpaired.emplace(key_of(b[i]), &b[i]);
    for (std::size_t i = aligned; i < a.size(); ++i) {
        const auto [first, last] = unpaired.equal_range(key_of(a[i]));
        pairs.push_back({&a[i], first != last ? first->second : nullptr});
        if (first != last) unpaired.erase(first);
    }
    for (const auto& [key, part] : unpaired) pairs.push_back({nullptr, part});
    return pairs;
}

}  // namespace lockstep::detail
