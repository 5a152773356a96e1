#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lockstep {

/// The end of a message about an unknown word: "did you mean 'speed'?", or else a list of the choices.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace lockstep
