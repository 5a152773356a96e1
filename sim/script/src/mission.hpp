#pragma once

#include <memory>
#include <vector>

#include "context.hpp"
#include "tokens.hpp"

namespace lockstep::script {

/// One world's script. It holds nothing that a callback can change, so it is not state.
/// Each function throws `Error` with the script, line and tick.
class Mission {
public:
    /// Runs the top level.
    Mission(World& world, std::shared_ptr<const ScriptOptions> options);

    void start();
    /// Runs the timers that are due, then `on_tick`.
    void step();
    void deliver(Entity target, std::uint32_t type, const void* event);

private:
    /// Pushes a function and its arguments on an empty stack.
    using Pusher = std::function<void(lua_State*)>;

    void load();
    void run_top_level(lua_State* lua);
    void find_callbacks(lua_State* lua);
    std::vector<std::string> absent_callbacks() const;
    void check_spelling(const std::vector<Token>& tokens);
    void call(const Pusher& push_call);
    void run_callback(lua_State* lua, const Pusher& push_call);
    void share_names();
    [[noreturn]] void fail(int line, const std::string& cause);

    World& world_;
    std::shared_ptr<const ScriptOptions> options_;
    std::string path_;
    std::string source_;
    NameTable constant_names_;
    Records elements_;
    Records events_;

    std::unique_ptr<Interpreter> interpreter_;
    bool has_start_ = false;
    bool has_on_tick_ = false;
    /// By the index of the event.
    std::vector<bool> handled_;

    std::set<Name> pending_tags_;
    TickUse used_;
    std::uint64_t used_revision_ = 0;
};

}  // namespace lockstep::script
