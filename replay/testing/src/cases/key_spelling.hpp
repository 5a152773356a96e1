#pragma once

#include <set>
#include <string>
#include <vector>

#include <lockstep/sim/fields/path.hpp>

namespace lockstep::cases {

/// Notices a key of a map that a path names and the match never has. No schema lists the keys, so a mistyped
/// one would otherwise look like an entry that is absent.
class KeySpellingCheck {
public:
    explicit KeySpellingCheck(const FieldPath& path) : found_(!path.has_word_key()) {}

    bool found() const { return found_; }
    /// Call with what the path reaches on each tick, until `found`.
    void note(const std::vector<PathMatch>& matches);

    /// Whether the key was never there, and one that is spelt almost alike was.
    bool is_mistyped() const;
    /// Throws `Error`, with a suggestion, if the key was never there.
    void expect_found() const;

private:
    bool found_;
    std::string missing_;
    std::set<std::string> others_;
};

}  // namespace lockstep::cases
