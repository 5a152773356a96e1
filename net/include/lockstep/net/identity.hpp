#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/net/types.hpp>
#include <lockstep/replay/header.hpp>

namespace lockstep::net {

/// What peers compare before they play together. The compiler and the CPU are no part of it.
struct GameIdentity {
    std::string name;
    std::string version;
    std::uint32_t tick_rate = default_tick_rate;
    std::vector<Control> controls;
    /// `content_hash` of all files, and of each by its path.
    Hash content = 0;
    std::map<std::string, Hash> files;

    Revisions revisions;
    /// From `usual_fields`. They are compared if both sides have them.
    std::optional<Schema> fields;
    /// Those too.
    CommandTypes commands;

    LOCKSTEP_FIELDS(name, version, tick_rate, controls, content, files, revisions, fields, commands)
};

/// The field lists of a match with the default setup, since a client learns the real setup only once it is
/// in. Nothing if the game lists no fields or refuses that setup.
std::optional<Schema> usual_fields(const Game& game);

/// Why a client with the field lists `client` would never have the server's hashes, if that is so. Throws
/// `Error` if one of them is malformed.
std::optional<Ending> find_mismatch(const Schema& server, const Schema& client);

/// `content` stands in for the game's own, unless it is empty.
GameIdentity identify(const GameInfo& game, const ContentFiles& content = {});
GameIdentity identify(const ReplayHeader& header);

/// Why `client` cannot play in a match of `server`, if it cannot. The text names the files that differ.
std::optional<Ending> find_mismatch(const GameIdentity& server, const GameIdentity& client);

}  // namespace lockstep::net
