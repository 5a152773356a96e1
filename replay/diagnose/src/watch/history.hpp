#pragma once

/// The writes that one side makes to a field, and where two sides' writes part.

#include <optional>
#include <vector>

#include <lockstep/replay/bisect/write.hpp>
#include <lockstep/serve/inspection.hpp>

namespace lockstep::detail {

struct SeenWrite {
    /// Where it went, and how many writes to that place came before it. By these it can be found again.
    protocol::Location location;
    std::uint32_t ordinal = 0;
    /// Its position among all that were watched together.
    std::uint32_t time = 0;
    /// How many lines of script had run.
    std::uint32_t clock = 0;
    /// The bits, or for an opaque word only whether it is null.
    std::uint64_t before = 0;
    std::uint64_t value = 0;
    Stack stack;
    /// Whether the instruction is the game's own, and no library's.
    bool by_game = false;
    /// Nothing for a script.
    std::optional<bool> unoptimised;
    /// The address that it seems to have copied.
    std::optional<std::uint64_t> source;
};

using History = std::vector<SeenWrite>;

/// The guilty write of each side, by position. At least one is set.
struct Parting {
    std::optional<std::size_t> a;
    std::optional<std::size_t> b;
};

/// Nothing if the writes do not explain a difference.
std::optional<Parting> find_parting(const History& a, const History& b);

}  // namespace lockstep::detail
