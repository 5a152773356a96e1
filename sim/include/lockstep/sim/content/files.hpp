#pragma once

/// What can be known of content without the game's rules.

#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep {

/// `text` without a BOM, and with each line ended by `\n`. Read a file that is not TOML through this, so that
/// play ignores what `content_hash` ignores.
std::string plain_text(std::string_view text);

/// A hash of what the files say: comments, layout, order, spellings of a number, BOMs and line ends do not
/// count. If the TOML files cannot be read, they count as plain text.
Hash content_hash(const ContentFiles& files);

/// One value that differs between two sets of content.
struct ContentDifference {
    /// Where the second set defines it, or else the first.
    std::string file;
    /// Such as `resource.soldier.Weapon.damage`; for plain text, the first line that differs, as `line 3`.
    std::string key;
    /// Empty where the set lacks the key.
    std::string a;
    std::string b;

    friend bool operator==(const ContentDifference&, const ContentDifference&) = default;
};

/// All that makes `content_hash` differ, in the order of the keys and then of the plain files.
std::vector<ContentDifference> content_differences(const ContentFiles& a, const ContentFiles& b);

/// In alphabetical order. Throws `Error` if the TOML files cannot be read.
std::vector<std::string> level_names(const ContentFiles& files);

}  // namespace lockstep
