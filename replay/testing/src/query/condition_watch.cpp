#include <lockstep/replay/query/condition_watch.hpp>

#include "cases/predicate.hpp"
#include "cases/read_expectation.hpp"
#include "cases/toml_values.hpp"

namespace lockstep::query {
namespace {

loading::Node inline_table(std::string_view text, std::string_view source, std::vector<std::string> keys) {
    loading::Node root = loading::read_toml({source}, "keys = { " + std::string(text) + " }");
    if (root.items.size() != 1) root.place.fail("write its keys on one line, with commas between them");
    keys.insert(keys.end(), {"tag", "resource", "player", "id", "with", "where"});
    loading::expect_keys(root.items[0], "it", keys);
    return std::move(root.items[0]);
}

}  // namespace

Expectation parse_condition(std::string_view text, std::string_view source) {
    return cases::read_expectation(
        inline_table(text, source, {"field", "state", "event", "count", "is", "is_not", "min", "max"}));
}

Selector parse_selector(std::string_view text, std::string_view source) {
    return cases::read_selector(inline_table(text, source, {}));
}

struct ConditionWatch::State {
    cases::Predicate predicate;
    bool checked = false;
};

ConditionWatch::ConditionWatch(const Expectation& condition, const std::vector<std::string>& game_events)
    : state_(std::make_unique<State>(State{{condition, game_events}})) {}
ConditionWatch::ConditionWatch(ConditionWatch&&) noexcept = default;
ConditionWatch& ConditionWatch::operator=(ConditionWatch&&) noexcept = default;
ConditionWatch::~ConditionWatch() = default;

std::optional<std::string> ConditionWatch::read(cases::TickView& view) {
    cases::Predicate& predicate = state_->predicate;
    if (!std::exchange(state_->checked, true)) predicate.check(view);
    predicate.search(view);
    const cases::Evaluation found = predicate.read(view);
    if (!predicate.holds(found)) return std::nullopt;
    return found.fit ? found.fit : found.misfit;
}

void ConditionWatch::expect_found(cases::TickView& view) const {
    state_->predicate.expect_found(view);
    state_->predicate.expect_field_known();
}

}  // namespace lockstep::query
