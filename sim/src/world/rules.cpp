#include <lockstep/sim/world/rules.hpp>

namespace lockstep {

void Rules::stream(Label name) {
    names_.add(name);
    streams_.emplace(name.text);
}

void Rules::system(Label name, Function function, CallSite site) {
    for (const System& system : systems_) {
        LOCKSTEP_ASSERT(system.name != name.text, "two systems are called '" + system.name + "'");
    }
    systems_.push_back({std::string(name.text), std::move(function), site});
}

void Rules::add_service(const detail::TypeKey& key, ServiceFactory create) {
    for (const auto& service : services_) {
        if (service.key == &key) return;
    }
    // A catalog is ordered by name, so names of equal length that count up keep the order of adding.
    services_.add(std::to_string(1000000 + services_.size()), key, create);
}

}  // namespace lockstep
