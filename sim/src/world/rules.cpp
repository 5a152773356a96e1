#include <algorithm>

#include <lockstep/sim/world/rules.hpp>

namespace lockstep {

void Rules::stream(Label name) {
    detail::assert_field_name(name);
    names_.add(name);
    streams_.emplace(name.text);
}

void Rules::think(Label name, ThinkFunction function, CallSite site) {
    assert_new_system(name);
    thinkers_.push_back({std::string(name.text), std::move(function), site});
}

void Rules::system(Label name, Function function, CallSite site) {
    assert_new_system(name);
    systems_.push_back({std::string(name.text), std::move(function), site});
}

void Rules::join(GameInfo& game) {
    const auto add = [](std::vector<std::string>& names, const std::string& name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    };
    tick_rate_ = game.tick_rate;
    for (const std::string& name : cosmetic_events_) add(game.events, name);
    for (const auto& event : events_) add(game.events, event.text);
    for (const std::string& ending : content_kinds_) add(game.content_kinds, ending);
    for (const auto& [part, revision] : revisions_) game.revisions[part] = revision;
    for (const std::string& release : libraries_) game.build += ", " + release;
}

void Rules::assert_new_system(Label name) const {
    const auto same = [&](const auto& system) { return system.name == name.text; };
    LOCKSTEP_ASSERT(std::none_of(thinkers_.begin(), thinkers_.end(), same) &&
                        std::none_of(systems_.begin(), systems_.end(), same),
                    "two systems are called '" + std::string(name.text) + "'");
}

void Rules::add_service(const detail::TypeKey& key, ServiceFactory create) {
    for (const auto& service : services_) {
        if (*service.key == key) return;
    }
    // A catalog is ordered by name, so names of equal length that count up keep the order of adding.
    services_.add(std::to_string(1000000 + services_.size()), key, std::move(create));
}

}  // namespace lockstep
