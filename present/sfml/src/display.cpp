#include <cstdlib>
#include <string>

#include <lockstep/present/sfml/display.hpp>
#include <lockstep/sim/base/error.hpp>

#ifdef LOCKSTEP_X11
#include <X11/Xlib.h>
#endif

namespace lockstep::present {

void require_display() {
#ifdef LOCKSTEP_X11
    const auto refusal = [](const std::string& cause) {
        return Error("this needs a display, and " + cause +
                     "; on a machine without one, put 'xvfb-run -a' before the command");
    };
    const char* name = std::getenv("DISPLAY");
    if (name == nullptr || *name == '\0') throw refusal("DISPLAY is not set");

    // The connection stays open: a server resets when its last client leaves, and might then refuse SFML.
    static Display* connection = nullptr;
    if (connection == nullptr) connection = XOpenDisplay(name);
    if (connection == nullptr) throw refusal("DISPLAY=" + std::string(name) + " cannot be opened");
    int unused = 0;
    if (XQueryExtension(connection, "GLX", &unused, &unused, &unused) == 0)
        throw refusal("DISPLAY=" + std::string(name) + " has no OpenGL");
#endif
}

}  // namespace lockstep::present
