#ifdef LOCKSTEP_WITH_SFML

#include "support/bindings.hpp"

#include <lockstep/devices/devices.hpp>

#include "support/files.hpp"

namespace lockstep::cli {

present::Bindings choose_bindings(const Context& context, const std::vector<Control>& controls,
                                  std::uint32_t players) {
    present::Bindings bindings = present::default_bindings(controls, players, present::count_gamepads());
    if (!context.arguments.has("bindings")) return bindings;
    const std::string path = context.arguments.text("bindings");
    return present::read_bindings(read_small_file(path, "file of bindings"), path, controls,
                                  std::move(bindings));
}

}  // namespace lockstep::cli

#endif
