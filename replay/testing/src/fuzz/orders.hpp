#pragma once

/// Commands by their fields, for the fuzzer and for shrinking.

#include <lockstep/replay/command_text.hpp>
#include <lockstep/sim/random/random.hpp>

namespace lockstep::detail {

/// What is in a match, for commands to name.
struct Landmarks {
    std::vector<Entity> entities;
    std::vector<Vec2> places;

    static Landmarks of(const Simulation& simulation);
};

/// One of `types`, which must not be empty, with awkward values in its fields. Nothing if it came out too
/// long.
std::optional<Bytes> invent_command(const CommandTypes& types, const Landmarks& landmarks, Random& random);

/// `command` with one field changed. Nothing unless it decodes.
std::optional<Bytes> vary_command(ByteView command, const CommandTypes& types, const Landmarks& landmarks,
                                  Random& random);

/// Versions of `command` with one field simpler, the boldest for each field first. Bytes that do not decode
/// are cut shorter.
std::vector<Bytes> simpler_commands(ByteView command, const CommandTypes& types);

}  // namespace lockstep::detail
