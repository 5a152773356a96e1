#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include <lockstep/replay/player.hpp>
#include <lockstep/serve/disturbance.hpp>
#include <lockstep/serve/threading.hpp>

namespace lockstep {

struct RemoteOptions {
    /// The longest wait for one tick or other answer. Zero waits for ever.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    /// The same for starting a process or a match, if that should differ.
    std::optional<std::chrono::milliseconds> start_timeout;
    /// A match runs in the process of an earlier one, if that simulation has been destroyed.
    bool reuse_process = false;
    Disturbance disturbance;
    Threading threading;
    /// The command is a debugger. It keeps the terminal, has no timeout, and is waited for, never killed.
    bool debugger = false;
    /// Called now and then during a wait, which it can cancel by throwing.
    std::function<void()> check_interrupt;
};

/// The game that `command` serves; see docs/reference/protocol.md. Each match gets a fresh
/// process. Throws `Error` if the command cannot start or serves no game. The game's own exceptions arrive as
/// `Error`.
Game remote_game(std::string command, RemoteOptions options = {});

}  // namespace lockstep
