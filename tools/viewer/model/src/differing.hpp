#pragma once

#include <vector>

#include "projector.hpp"

namespace lockstep::viewer::detail {

/// The entities whose appearance or fields differ between what two sides show, sorted.
std::vector<Entity> differing_entities(Projector& a, Projector& b);

}  // namespace lockstep::viewer::detail
