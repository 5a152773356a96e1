#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "state/session.hpp"

namespace lockstep::editor {

/// Lists all that a level holds, by kind. A click selects, and a double click goes there.
class Outliner {
public:
    void draw(Session& session);

private:
    struct Row {
        std::string text;
        /// One, or all those of a group.
        std::vector<ItemId> items;
        /// Empty unless the row heads one.
        std::string group;
    };

    void read(const Session& session);
    void draw_row(Session& session, int index, const std::set<ItemId>& selected);

    std::string filter_;
    std::set<std::string> open_;
    std::vector<Row> rows_;
    /// The revision, the level and the filter of `rows_`.
    std::optional<std::tuple<std::uint64_t, std::string, std::string>> read_for_;
    /// Where a click with Shift selects from.
    int anchor_ = 0;
};

}  // namespace lockstep::editor
