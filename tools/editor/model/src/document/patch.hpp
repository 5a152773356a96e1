#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/sources.hpp"

namespace lockstep::editor {

/// Text in place of a range of bytes. Ranges that are removed may overlap.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Its line breaks become those of the file.
    std::string text;
    /// At one offset, a new section goes after the new keys of the section before.
    bool section = false;
};

using Splices = std::vector<Splice>;

/// Removes and replaces what one file says and `tree` does not. What is left is a part of the tree, and each
/// array a beginning of its live items.
Splices pruning_splices(std::string_view text, const Written& layout, const Datum& tree);

/// Adds what pruned files lack, by file. There must be a readable file.
std::map<std::string, Splices> growing_splices(const Sources& pruned, const Datum& tree);

/// The opened files, changed no more than it takes to say `tree`. Throws `Error` if they would not.
ContentFiles patched_files(const Sources& opened, const Datum& tree);

}  // namespace lockstep::editor
