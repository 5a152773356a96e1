#pragma once

#include <lockstep/present/input/bindings.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// The default bindings for the gamepads at hand, as `--bindings` changes them. Only with SFML.
present::Bindings choose_bindings(const Context& context, const std::vector<Control>& controls,
                                  std::uint32_t players);

}  // namespace lockstep::cli
