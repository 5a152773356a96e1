#pragma once

#include <exception>
#include <optional>
#include <string>

namespace lockstep::detail {

/// Carries what one of the caller's callbacks threw past the code that takes exceptions for the game's
/// failures.
struct AuditCancelled {
    std::exception_ptr cause;
};

/// Runs one of those callbacks.
template <class Callback>
void call_caller(const Callback& callback) {
    try {
        callback();
    } catch (...) {
        throw AuditCancelled{std::current_exception()};
    }
}

/// Runs the game's code, and returns its message if it throws, crashes or hangs.
template <class Action>
std::optional<std::string> failure_of(const Action& action) {
    try {
        action();
        return std::nullopt;
    } catch (const AuditCancelled&) {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "an exception of an unknown type";
    }
}

}  // namespace lockstep::detail
