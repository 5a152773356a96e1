#pragma once

#include <string>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::test {

/// The message of the `Error` that `action` throws, or "no error".
template <class Action>
std::string error_of(Action&& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace lockstep::test
