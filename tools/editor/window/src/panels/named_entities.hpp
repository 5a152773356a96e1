#pragma once

#include <map>
#include <set>

#include "context.hpp"

namespace lockstep::editor {

/// A level's entities by name. It follows the document by its changes.
class NamedEntities {
public:
    /// Call before the rest. Returns whether anything but the level's items may have changed.
    bool follow(const PanelContext& context);

    std::optional<ItemId> find(const std::string& name) const;
    /// Those that contain `part`, whatever the case, in alphabetical order, and at most 200.
    std::vector<std::string> names(std::string_view part = {}) const;

private:
    void read(const LevelEditor& level, ItemId id);

    std::optional<std::uint64_t> revision_;
    Path list_;
    std::string level_;
    std::map<ItemId, std::string> names_;
    std::set<std::pair<std::string, ItemId>> ids_;
};

}  // namespace lockstep::editor
