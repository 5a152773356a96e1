// Compiled once for each FIELD that an element may not hold.

#include <memory>
#include <unordered_set>

#include <lockstep/sim/fields/plain_type.hpp>

template <class Field>
struct Element {
    Field field{};
    LOCKSTEP_FIELDS(field)
};

const auto type = lockstep::plain_type<Element<FIELD>>();
