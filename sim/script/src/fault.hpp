#pragma once

#include <string>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::script {

/// An error whose line in the script is known.
class Fault : public Error {
public:
    Fault(int at, const std::string& cause) : Error(cause), line(at) {}

    int line;
};

}  // namespace lockstep::script
