#pragma once

/// What a game's process tells of its own insides, so that a debugger can watch a step. Addresses are its
/// own.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/fields/list.hpp>
#include <lockstep/sim/fields/locator.hpp>

namespace lockstep::protocol {

/// A `Residence`.
struct Location {
    std::uint64_t address = 0;
    std::uint32_t size = 0;
    detail::Residence::Form form = detail::Residence::Form::number;
    std::uint64_t base = 0;
    std::uint64_t stride = 0;
    LOCKSTEP_FIELDS(address, size, form, base, stride)
};

/// The reply to `locate`, which names some paths and some addresses.
struct Located {
    /// Of each path: a number, or the length of a list or a map. Nothing if that has no lasting place.
    std::vector<std::optional<Location>> locations;
    /// Where each address is in the saved state, if it is.
    std::vector<std::optional<std::uint64_t>> offsets;
    LOCKSTEP_FIELDS(locations, offsets)
};

/// Where a script is. The debugger reads this from memory.
struct ScriptPlace {
    /// 0 outside a script.
    std::uint32_t line = 0;
    /// Counts the lines that have run.
    std::uint32_t clock = 0;
    std::array<char, 248> file{};
};

/// A script's change to a value in its `state`.
struct ScriptWrite {
    std::string key;
    /// Empty if it was removed.
    std::string text;
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t clock = 0;
    LOCKSTEP_FIELDS(key, text, file, line, clock)
};

/// The reply to `advance`, about the systems that it ran.
struct Pause {
    /// The address of the `ScriptPlace`; 0 if no script ran.
    std::uint64_t script_place = 0;
    std::vector<ScriptWrite> script_writes;
    LOCKSTEP_FIELDS(script_place, script_writes)
};

/// One of the game's types whose field list leaves out some of its bytes, which may be only padding.
struct Layout {
    std::string type;
    /// For each of its bytes.
    enum class Use : std::uint8_t { unlisted, scratch, listed };
    std::vector<Use> bytes;
    /// Its objects, in the order of the state.
    std::vector<std::uint64_t> addresses;
    LOCKSTEP_FIELDS(type, bytes, addresses)
};

}  // namespace lockstep::protocol
