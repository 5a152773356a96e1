// Compiled once for each FIELD that an element may not hold.

#include <atomic>
#include <functional>
#include <memory>
#include <unordered_set>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/plain_type.hpp>

template <class Field>
struct Element {
    Field field{};
    LOCKSTEP_FIELDS(field)
};

#ifdef IN_NO_STATE
const auto hash = lockstep::hash_of(Element<FIELD>());
#else
const auto type = lockstep::plain_type<Element<FIELD> >();
#endif
