#pragma once

#include <map>
#include <string>
#include <vector>

#include <lockstep/sim/setup.hpp>

#include "document/written.hpp"

namespace lockstep::editor {

/// Content as it was read.
struct Sources {
    ContentFiles files;
    /// The files that add to the tree: their text in UTF-8, and what stands where in it.
    std::map<std::string, std::string> texts;
    std::map<std::string, Written> layouts;
    std::vector<Problem> unreadable;
};

Sources read_sources(ContentFiles files);
Datum merged_tree(const Sources& sources);

/// Whether two scalars of this form are equal, however a number is spelled.
bool same_scalar(Datum::Form form, const std::string& one, const std::string& other);
/// Whether they say the same, apart from erased items and the order of keys.
bool same_meaning(const Datum& one, const Datum& other);
/// The items that are not erased.
std::vector<const Datum*> live_items(const Datum& container);

/// The path in `tree` of what lies at a place in a file that was written from that tree.
Path locate_in_text(const Datum& tree, const std::string& bytes, std::uint32_t line, std::uint32_t column);

}  // namespace lockstep::editor
