#include <utility>

#include <lockstep/sim/base/error.hpp>

namespace lockstep {

std::string ErrorPlace::text() const {
    if (line == 0) return file;
    return file + ':' + std::to_string(line) + (column == 0 ? "" : ':' + std::to_string(column));
}

Error::Error(ErrorPlace place, const std::string& cause, ErrorCode code)
    : std::runtime_error(place.file.empty() ? cause : place.text() + ": " + cause),
      code_(code),
      place_(std::move(place)) {}

std::string Error::cause() const { return what() + (place_.file.empty() ? 0 : place_.text().size() + 2); }

}  // namespace lockstep
