#pragma once

#include <cstdint>
#include <string_view>

#include <lockstep/sim/base/name.hpp>

namespace lockstep::detail {

/// Stands for a C++ type in look-ups and messages. It differs between compilers, so it never enters the
/// state.
struct TypeKey {
    std::string_view name;
    std::uint32_t digest;
};

template <class T>
constexpr std::string_view type_name() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    std::string_view text = __PRETTY_FUNCTION__;
    text.remove_prefix(text.find("T = ") + 4);
    return text.substr(0, text.find_first_of(";]"));
#endif
}

/// Two types are the same when the addresses of their keys are.
template <class T>
inline constexpr TypeKey type_key{type_name<T>(), Name(type_name<T>()).id()};

}  // namespace lockstep::detail
