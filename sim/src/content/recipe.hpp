#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string_view>
#include <vector>

#include <lockstep/sim/world/blueprint.hpp>

#include "content/binder.hpp"

namespace lockstep::loading {

/// A resource or a placement while it is read: encoded values by their index in a catalog.
struct Recipe {
    using Values = std::map<std::uint32_t, Bytes>;

    Values elements;
    Values specs;
    std::vector<Name> bases;

    /// Lays the element tables of `table` over the values; `own_keys` are the caller's to read. True if that
    /// set, added or dropped a spec, even to no effect, so that the answer does not change with a rebalance.
    bool apply(const Node& table, std::initializer_list<std::string_view> own_keys, const Layouts& layouts,
               const Binder& binder);

    Blueprint blueprint(const Layouts& layouts) const;
};

}  // namespace lockstep::loading
