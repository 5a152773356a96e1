#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <lockstep/sim/base/compiler.hpp>
#include <lockstep/sim/base/name.hpp>

namespace lockstep::detail {

/// Stands for a C++ type in look-ups and messages. It differs between compilers, so it never enters the
/// state.
struct TypeKey {
    std::string_view name;
    std::uint32_t digest;
    /// Stands for the program or shared library that holds this key.
    const void* library;
    /// A type of an unnamed namespace is not that of the same name in another file.
    bool file_local;
};

// Out of line, and known to write nothing, so that look-ups by address stay small enough to inline.
LOCKSTEP_OUT_OF_LINE_PURE inline bool same_type_in_two_libraries(const TypeKey& a, const TypeKey& b) {
    return a.library != b.library && !a.file_local && a.name == b.name;
}

/// Within one library the linker gives each type one key, so addresses decide. Two libraries may each have
/// their own, as on Windows or with hidden visibility, and then names decide.
inline bool operator==(const TypeKey& a, const TypeKey& b) {
    return &a == &b || (a.digest == b.digest && same_type_in_two_libraries(a, b));
}

template <class T>
constexpr std::string_view type_name() {
    constexpr std::string_view before = LOCKSTEP_BEFORE_TEMPLATE_ARGUMENT;
    constexpr std::string_view after = LOCKSTEP_AFTER_TEMPLATE_ARGUMENT;
    std::string_view text = LOCKSTEP_FUNCTION_SIGNATURE;
    text.remove_prefix(text.find(before) + before.size());
    // GCC goes on to explain the result's type, after a semicolon.
    return text.substr(0, std::min(text.find(';'), text.rfind(after)));
}

/// As GCC, Clang and MSVC spell it.
constexpr bool names_unnamed_namespace(std::string_view name) {
    constexpr std::size_t none = std::string_view::npos;
    return name.find("{anonymous}") != none || name.find("anonymous namespace") != none ||
           name.find("anonymous-namespace") != none;
}

LOCKSTEP_HIDDEN inline constexpr char this_library = 0;

template <class T>
inline constexpr TypeKey type_key{type_name<T>(), Name(type_name<T>()).id(), &this_library,
                                  names_unnamed_namespace(type_name<T>())};

}  // namespace lockstep::detail
