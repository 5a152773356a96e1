#pragma once

#include <vector>

#include <lockstep/replay/state/diff.hpp>

#include "projector.hpp"

namespace lockstep::viewer::detail {

/// What differs between what two sides show.
struct Differing {
    /// Those whose appearance or fields do, sorted.
    std::vector<Entity> entities;
    std::vector<Difference> fields;
};

Differing compare_shown(Projector& a, Projector& b);

}  // namespace lockstep::viewer::detail
