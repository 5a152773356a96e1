#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <lockstep/sim/content/level.hpp>
#include <lockstep/sim/setup.hpp>

#include "content/recipe.hpp"

namespace lockstep::loading {

/// What depends on the level. One is filled for the match, and one is thrown away for each other level.
struct Loaded {
    NameTable names;
    Level level;
    /// Encoded, in the order of `Rules::all_settings`.
    std::vector<Bytes> settings;
    /// The resources of placements that have specs of their own.
    std::map<std::string, Recipe> derived;
};

/// What all levels share.
struct Library {
    const Rules& rules;
    const Layouts& layouts;
    const ContentFiles& files;
    const Node& resource_nodes;
    std::map<std::string, Recipe> resources;
};

/// Lays one level's own keys over `out`. Throws `Error`.
void read_level(const Node& level, const Library& library, Loaded& out);

/// Fills `out.level.placements` and `out.derived` from an array of placements. Throws `Error`.
void read_placements(const Node& placements, const Library& library, Loaded& out);

/// The names in an array of placements. Throws `Error` for one that is empty or used twice.
std::set<std::string> tags_of(const Node& placements);

/// Fills `out.level.wires` from a level and its bases, the most distant first. Throws `Error`.
void read_wires(const std::vector<const Node*>& layers, const Library& library, Loaded& out);

/// `pose` with the `at` and `heading` of `table`, where it has them. Throws `Error`.
Pose read_pose(const Node& table, Pose pose);

}  // namespace lockstep::loading
