#include "follower.hpp"

#include "storage.hpp"

namespace lockstep::script {

Follower::Follower(Interpreter& interpreter, std::string_view file, const Stored& stored)
    : interpreter_(interpreter), file_(file) {
    detail::Witness* const witness = detail::Witness::current();
    if (witness == nullptr || !witness->follows_scripts()) return;
    witness_ = witness;
    last_ = stored;
    interpreter_.on_line = [this](lua_State* lua, int line) { pass_to(lua, line); };
}

Follower::~Follower() {
    if (witness_ == nullptr) return;
    interpreter_.on_line = nullptr;
    witness_->script_at(file_, 0);
}

void Follower::pass_to(lua_State* lua, int line) {
    const int top = lua_gettop(lua);
    try {
        if (lua_getfield(lua, LUA_REGISTRYINDEX, "state") != LUA_TNIL) {
            Stored now = store(lua, -1, "state");
            for (const auto& [key, text] : now) {
                const auto was = last_.find(key);
                if (was == last_.end() || was->second != text) witness_->script_stored(key, text);
            }
            for (const auto& [key, text] : last_) {
                if (!now.contains(key)) witness_->script_stored(key, {});
            }
            last_ = std::move(now);
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it need be fit to store only at the end
    }
    lua_settop(lua, top);
    witness_->script_at(file_, static_cast<std::uint32_t>(line));
}

}  // namespace lockstep::script
