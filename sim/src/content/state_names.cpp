#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/state_names.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep::loading {

StateNames::StateNames(const NameTable& declared) {
    for (const auto& [name, text] : declared.entries()) declared_.push_back(text);
}

void StateNames::add(const std::string& state, const Place& place) {
    // Each state is compared with all others, so this bounds the time that content can take.
    constexpr std::size_t most_states = 4096;
    if (state.empty() || std::find(declared_.begin(), declared_.end(), state) != declared_.end()) return;
    const auto [use, is_first] =
        uses_.try_emplace(state, Use{{std::string(place.source), place.line, place.column}});
    use->second.repeated = !is_first;
    if (uses_.size() > most_states)
        place.fail("content may name at most " + std::to_string(most_states) + " states");
}

void StateNames::add_all_in(const Node& node) {
    const Node* list = node.key == roles::states.element ? node.find(roles::states.field) : nullptr;
    if (node.key == "Collider") list = node.find("off_in");
    if (list != nullptr) {
        for (const Node& state : list->items) add(state.text, state.place);
    }
    for (const Node& item : node.items) {
        add_all_in(item);
        if (node.key != "wires") continue;
        for (const Node& action : item.items) {
            if (action.key == "state" || action.key == "clear") add(action.text, action.place);
        }
    }
}

void StateNames::check() const {
    std::vector<std::string> used;
    used.reserve(uses_.size());
    for (const auto& [state, use] : uses_) used.push_back(state);
    for (const auto& [state, use] : uses_) {
        std::string meant;
        if (const std::string* declared = near_miss(state, declared_)) {
            meant = quote(*declared);
        } else if (const std::string* other = use.repeated ? nullptr : near_miss(state, used)) {
            meant = quote(*other) + ", as at " + uses_.at(*other).first_place.text();
        }
        if (meant.empty()) continue;
        throw Error(use.first_place, "the game has no state " + quote(state) + "; did you mean " + meant +
                                         "? If not, declare it with rules.name");
    }
}

}  // namespace lockstep::loading
