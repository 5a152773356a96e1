#include <algorithm>
#include <set>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/input/control.hpp>

namespace lockstep {
namespace {

std::string folded(std::string name) {
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return name;
}

bool is_identifier(const std::string& lower) {
    return !lower.empty() && (lower[0] < '0' || lower[0] > '9') &&
           lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

}  // namespace

void check_controls(std::span<const Control> controls) {
    if (controls.size() > limits::controls) {
        throw Error(std::to_string(controls.size()) + " controls are declared; the limit is " +
                    std::to_string(limits::controls));
    }
    std::set<std::string> taken{"tick", "player", "present", "commands"};
    for (const Control& control : controls) {
        const auto refuse = [&](const char* cause) {
            throw Error("the control '" + control.name + "' " + cause);
        };
        const std::string name = folded(control.name);
        if (!is_identifier(name)) refuse("needs a name of letters, digits and underscores");
        if (!taken.insert(name).second) refuse("has a name that is reserved or already used; rename it");
        if (control.min > control.max) refuse("has a minimum above its maximum");
        if (control.kind == ControlKind::button && (control.min != 0 || control.max != 1)) {
            refuse("is a button, so its range must be 0 to 1");
        }
    }
}

}  // namespace lockstep
