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

    LOCKSTEP_FIELDS(name, version, tick_rate, controls, content, files)
};

/// `content` stands in for the game's own, unless it is empty.
GameIdentity identify(const GameInfo& game, const ContentFiles& content = {});
GameIdentity identify(const ReplayHeader& header);

/// Why `client` cannot play in a match of `server`, if it cannot. The text names the files that differ.
std::optional<Ending> find_mismatch(const GameIdentity& server, const GameIdentity& client);

}  // namespace lockstep::net
