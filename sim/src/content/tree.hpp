#pragma once

#include <string_view>
#include <vector>

#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep::loading {

/// The TOML files merged into one table, whose places point into `files`. Throws `Error`.
Node read_tree(const ContentFiles& files);

/// The table of all definitions of one `sort`, "resource" or "level", which is added if it is missing.
Node& definitions(Node& tree, const std::string& sort);

/// The definition and those that it names as `base`, the most distant first. Throws `Error` on a cycle.
std::vector<const Node*> lineage(const Node& all, const Node& definition);

/// Throws `Error`, saying that `all` has nothing called `name`.
[[noreturn]] void refuse_reference(Place place, const Node& all, std::string_view name);

}  // namespace lockstep::loading
