#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/replay/tick_view.hpp>

namespace lockstep::query {

/// Reads the keys of one `[[expect]]` from a line, as in `tag = "boss", field = "Health.points", max = 0`.
/// None may say when. Throws `Error`, which calls the text `source`.
Expectation parse_condition(std::string_view text, std::string_view source);
/// The same for the keys that pick entities.
Selector parse_selector(std::string_view text, std::string_view source);

/// Says on each tick whether an expectation of that tick would hold. A mistake in it throws `Error`.
class ConditionWatch {
public:
    ConditionWatch(const Expectation& condition, const std::vector<std::string>& game_events);
    ConditionWatch(ConditionWatch&&) noexcept;
    ConditionWatch& operator=(ConditionWatch&&) noexcept;
    ~ConditionWatch();

    /// What was found, if it holds.
    std::optional<std::string> read(cases::TickView& view);
    /// Call on the last tick. Throws for a name or an entity that the match has never had.
    void expect_found(cases::TickView& view) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::query
