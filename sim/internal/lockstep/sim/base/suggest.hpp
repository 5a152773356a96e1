#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lockstep {

/// The choice that `word` is probably a misspelling of, or null.
const std::string* closest_choice(std::string_view word, std::span<const std::string> choices);

/// The choice that is one slip of the hand from `word`, or null: it differs in case, or in one letter that is
/// added, dropped, changed or swapped with the next. This is for lists that are open, where a word that is
/// not among the choices may be meant, so it is stricter than `closest_choice`. Digits make another word, as
/// in `phase1` and `phase2`, and so does any letter in a word of three, as in `hit` and `lit`.
const std::string* near_miss(std::string_view word, std::span<const std::string> choices);

/// The end of a message about an unknown word: "did you mean 'speed'?", or else a list of the choices.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace lockstep
