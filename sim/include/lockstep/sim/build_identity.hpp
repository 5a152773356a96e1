#pragma once

/// What tells one build of a game from another.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/compiler.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// The library's version, the caller's compiler, the target, and the id that the linker gave the program,
/// such as "lockstep 0.1.0, GNU 12.2.0, Linux x86_64, id 5f0c1d9a72e4".
std::string build_identity(std::string_view compiler = LOCKSTEP_COMPILER);
/// The same with the id of the program or shared library that is loaded at `image`, or none if that is null.
std::string build_identity(std::string_view compiler, const void* image);

/// Whether two results of `build_identity` have the same library, compiler and target.
bool same_toolchain(std::string_view a, std::string_view b);

/// The version of a part that decides play, such as physics. It rises when a fix changes play.
struct Revision {
    std::uint32_t number = 1;
    /// What this revision changed, for the report on an older replay.
    std::string change;

    friend bool operator==(const Revision&, const Revision&) = default;
    LOCKSTEP_FIELDS(number, change)
};

/// By the name of the part. One that is not listed counts as revision 1.
using Revisions = std::map<std::string, Revision>;

/// A part that two builds have in different revisions.
struct RevisionChange {
    std::string part;
    std::uint32_t before = 1;
    std::uint32_t after = 1;
    /// That of the higher revision.
    std::string change;
};

std::vector<RevisionChange> revision_changes(const Revisions& before, const Revisions& after);

/// Such as "physics was revision 1 and is 2: bodies move at the game's tick rate".
std::string to_text(const RevisionChange& change);

}  // namespace lockstep
