#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace lockstep {

/// What kind of thing is wrong, for code that acts on it. People read the message.
enum class ErrorCode : std::uint8_t {
    /// A value, a name or a setup that cannot be used.
    invalid,
    /// A file or a folder cannot be read or written.
    io,
    /// A file is not as it was written.
    damaged,
    /// There is nothing to work on, as in a folder with no content.
    empty,
    /// The game threw, crashed or hung.
    game_failed,
};

/// Where bad data is. Lines and columns count from 1, and are 0 where there are none.
struct ErrorPlace {
    /// A path, or what stands for one, such as `--set units=5`. Empty if there is no place.
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    /// Such as "units.toml:10:8".
    std::string text() const;
};

/// Bad data from outside the program: a file, a snapshot, a setup. The message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    /// The message is the place, a colon and the cause.
    Error(ErrorPlace place, const std::string& cause, ErrorCode code = ErrorCode::invalid);

    ErrorCode code() const { return code_; }
    const ErrorPlace& place() const { return place_; }
    /// The message without the place.
    std::string cause() const;

private:
    ErrorCode code_ = ErrorCode::invalid;
    ErrorPlace place_;
};

/// Thrown from a `Progress` or another callback to stop long work. It is no `Error`, so work that goes on
/// after a bad file still ends.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("interrupted") {}
};

}  // namespace lockstep
