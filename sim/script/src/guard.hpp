#pragma once

#include <string>
#include <string_view>

#include <lockstep/script/script.hpp>

namespace lockstep::script {

/// Rewrites source so that no float can arise, and so that each operator whose result or cost Lua leaves open
/// goes through operators.cpp. Lines and precedence are kept. Throws `Fault` on what scripts may not contain.
///
///     a / b    a / __pair / b      and likewise & | ~ << >>
///     a .. b   a << __join << b
///     a < b    a | __order < b     and likewise <= > >=
///     a == b   a | __same == __same | b     and likewise ~=
///     t[k]     t[__key((k))]       which also avoids wrong code for `t[a == b]` before Lua 5.4.8
///     #a       __length ^ a
///     ~a       ~ __whole ^ a       and likewise the bounds of a numeric `for`, where Lua would convert text
///     ...      __counted(...)
std::string guard_source(std::string_view source, const ScriptLimits& limits);

}  // namespace lockstep::script
