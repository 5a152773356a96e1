#include <lockstep/sim/fields.hpp>

struct Flags {
    unsigned alive : 1;
    LOCKSTEP_FIELDS(alive)
};

const lockstep::Hash hash = lockstep::hash_of(Flags{});
