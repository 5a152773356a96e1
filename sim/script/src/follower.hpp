#pragma once

#include <lockstep/sim/base/witness.hpp>

#include "interpreter.hpp"
#include "memory.hpp"

namespace lockstep::script {

/// For the length of one callback, tells a witness that `follows_scripts` which line runs, and what each line
/// changes in `state`. That table reaches the world only when the callback ends, so no debugger could see it.
class Follower {
public:
    /// `stored` is `state` as the world has it.
    Follower(Interpreter& interpreter, std::string_view file, const Stored& stored);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower();

    /// Reports what the last line changed, and goes on to `line`.
    void pass_to(lua_State* lua, int line);

private:
    Interpreter& interpreter_;
    std::string_view file_;
    /// Null if there is nobody to tell.
    detail::Witness* witness_ = nullptr;
    Stored last_;
};

}  // namespace lockstep::script
