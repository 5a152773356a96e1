#pragma once

#include <algorithm>

#include <lockstep/sim/world/table.hpp>

namespace lockstep::detail {

/// The order of tables, and so of iteration and of the encoding. It avoids `std::vector`'s own `<`, which in
/// libstdc++ 12 on a big-endian CPU compares only the first quarter of the bytes.
inline bool comes_before(const ElementSet& a, const ElementSet& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace lockstep::detail
