#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lockstep {

/// The choice that `word` is probably a misspelling of, or null.
const std::string* closest_choice(std::string_view word, std::span<const std::string> choices);

/// The end of a message about an unknown word: "did you mean 'speed'?", or else a list of the choices.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace lockstep
