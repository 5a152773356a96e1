#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// A game's data files, already read: text by relative path, with `/` between folders.
using ContentFiles = std::map<std::string, std::string>;

/// How a match starts. With the inputs, it decides everything.
struct Setup {
    std::uint64_t seed = 0;
    /// Empty for the game's first level.
    std::string level;
    /// The number of player slots.
    std::uint32_t players = 1;
    /// Empty for the game's own content.
    ContentFiles content;
    /// Values by key, as given with `--set`. They stay apart so that they can be applied to newer content.
    std::map<std::string, std::string> overrides;

    friend bool operator==(const Setup&, const Setup&) = default;
    LOCKSTEP_FIELDS(seed, level, players, content, overrides)
};

}  // namespace lockstep
