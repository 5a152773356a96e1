#pragma once

#include <stdexcept>

namespace lockstep {

/// Bad data from outside the program: a file, a snapshot, a setup. The message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace lockstep
