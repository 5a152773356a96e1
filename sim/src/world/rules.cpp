#include <algorithm>

#include <lockstep/sim/world/rules.hpp>

namespace lockstep {

Rules::Rules()
    : elements_("element", limits::elements),
      events_("event"),
      specs_("spec"),
      settings_("settings"),
      globals_("global"),
      services_("service") {}
Rules::Rules(const Rules& other) = default;
Rules::Rules(Rules&& other) noexcept = default;
Rules& Rules::operator=(const Rules& other) = default;
Rules& Rules::operator=(Rules&& other) noexcept = default;
Rules::~Rules() = default;

bool Rules::first_use(Label module) { return modules_.emplace(module.text).second; }
void Rules::cosmetic_event(Label name) { cosmetic_events_.emplace(name.text); }
void Rules::bounds(std::string field, FieldBound least, FieldBound most) {
    bounds_.insert_or_assign(std::move(field), FieldBounds{least, most});
}
void Rules::revision(std::string part, Revision revision) {
    revisions_[std::move(part)] = std::move(revision);
}
void Rules::content_kind(std::string ending) { content_kinds_.insert(std::move(ending)); }
void Rules::library(std::string release) { libraries_.insert(std::move(release)); }
void Rules::start(Function function) { starts_.push_back(std::move(function)); }
void Rules::on_any(EventObserver observer) { observers_.push_back(std::move(observer)); }
void Rules::scene(SceneFunction function) { scenes_.push_back(std::move(function)); }
void Rules::bot(BotFunction function) { bot_ = std::move(function); }
void Rules::probe(ProbeFunction function) { probes_.push_back(std::move(function)); }
void Rules::before_parallel(std::function<void(const World&)> function) {
    preparers_.push_back(std::move(function));
}
void Rules::invariant(Label name, InvariantFunction function) {
    invariants_.push_back({std::string(name.text), std::move(function), {}});
}
void Rules::add_handler(EventHandler handler) { handlers_.push_back(std::move(handler)); }

Rules Rules::without_starts() const {
    Rules copy = *this;
    copy.starts_.clear();
    return copy;
}

void Rules::add_plain(Catalog<PlainType>& catalog, Label name, const detail::TypeKey& key,
                      const PlainType& type, Validate validate) {
    LOCKSTEP_ASSERT(&catalog != &elements_ || (name.text != "id" && name.text != "generation"),
                    "dumps use this name for the entity");
    catalog.add(name, key, type);
    if (validate != nullptr) validators_.push_back({&key, validate});
}

void Rules::add_global(Label name, const detail::TypeKey& key, std::unique_ptr<detail::Global> (*create)(),
                       Validate validate) {
    globals_.add(name, key, create);
    validators_.push_back({&key, validate});
}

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
