#pragma once

#include <initializer_list>
#include <string_view>

namespace lockstep::platform {

struct Replacement {
    template <class Function>
    Replacement(std::string_view symbol, Function* with)
        : name(symbol), function(reinterpret_cast<void*>(with)) {}

    std::string_view name;
    void* function;
};

/// Sends every call of these functions of the C library elsewhere, from the program and all libraries that it
/// has loaded so far. It does what LD_PRELOAD would, with no file to find. False if there is no such library.
bool replace_imports(std::initializer_list<Replacement> replacements);

}  // namespace lockstep::platform
