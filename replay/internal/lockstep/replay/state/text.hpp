#pragma once

#include <string>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// One line for people, safe in a terminal. Scalars and texts are exact; containers are abbreviated.
std::string to_text(const Value& value);

/// `#118`, `#118/2` from the second generation on, or `none`.
std::string to_text(Entity entity);

}  // namespace lockstep
