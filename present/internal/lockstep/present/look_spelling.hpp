#pragma once

#include <lockstep/sim/setup.hpp>

/// A scene may name a look or a state that no file describes, and it then gets a placeholder or nothing. So a
/// name cannot be refused for being unknown, only for being one slip away from a known one. Each function
/// throws `Error`, with the place and a suggestion.
namespace lockstep::present {

/// Checks each `look` that the content and the overrides of `setup` give.
void check_looks_in(const Setup& setup, const ContentFiles& looks);

/// Checks the looks and states that `added` names against those of a game's `own` looks and `content`.
void check_added_looks(const ContentFiles& added, const ContentFiles& own, const ContentFiles& content);

}  // namespace lockstep::present
