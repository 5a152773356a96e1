#pragma once

#include <lockstep/sim/content/toml.hpp>

namespace lockstep::cases {

using loading::Node;
using loading::number_in;
using loading::quote;
using loading::read_whole;
using loading::toml_block;
using loading::toml_string;

}  // namespace lockstep::cases
