#pragma once

#include <string>

#include <lockstep/replay/cases/expectation.hpp>

namespace lockstep::cases {

/// Such as `tag "boss" with Health`.
std::string selector_text(const Selector& selector);

}  // namespace lockstep::cases
