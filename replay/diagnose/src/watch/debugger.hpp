#pragma once

#include <memory>
#include <string>

#include <nlohmann/json.hpp>

#include <lockstep/platform/process.hpp>
#include <lockstep/replay/bisect/write.hpp>
#include <lockstep/replay/clone.hpp>
#include <lockstep/replay/note.hpp>

namespace lockstep::detail {

/// Why a game cannot be watched.
NotedError obstacle(NoteKind kind, char side = 'A', const std::string& detail = {});

/// The note for any error on the way.
Note obstacle_note(const Error& error);

/// A gdb that runs debugger.py, for one game. It keeps the game's symbols from one request to the next. Each
/// function throws `Error` if gdb fails. The requests are:
///
/// - `watch`: every change to some places in memory, with its stack, until the process ends.
/// - `crash`: the stack on which the process dies.
/// - `census`: which call of each function on a write's stack it is that makes the write.
/// - `follow`: the lines, variables and calls of one such call.
/// - `members` of a type, and the `symbols` at some addresses.
class Debugger {
public:
    using Json = nlohmann::json;

    /// Throws `obstacle` if there is no gdb.
    explicit Debugger(std::function<void()> check_interrupt);

    /// Returns once gdb holds `process`.
    void start(const char* request, platform::ProcessId process, Json details = Json::object());
    Json finish();

    /// For a request that does not run the process.
    Json ask(const char* request, platform::ProcessId process, Json details);

private:
    void send(const Json& line);

    std::function<void()> check_interrupt_;
    std::unique_ptr<platform::Process> gdb_;
    std::string unread_;
};

/// Throws `obstacle` if gdb or the game's debug information is lacking.
void expect_debuggable(const InspectedMatch& match, char side);

Stack stack_from(const Debugger::Json& frames);

}  // namespace lockstep::detail
