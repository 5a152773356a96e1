#pragma once

#include <set>
#include <string>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>

#include "cases/key_spelling.hpp"
#include "cases/tick_view.hpp"

namespace lockstep::cases {

/// Finds the entities that a selector picks, and notices a selector that never picks any.
class EntityQuery {
public:
    /// With `counting`, only a tag, a player or an id must ever be there.
    EntityQuery(Selector selector, bool counting);

    /// Throws `Error` unless the game can have such entities. Returns the names that the selector uses.
    std::vector<std::string> check(TickView& view) const;
    std::vector<const EntityFields*> pick(TickView& view) const;

    /// Whether it names one entity, by tag, player or id, which was there and no longer is.
    bool is_gone(TickView& view) const;

    /// Call on every tick. It costs nothing once the entities have been seen.
    void search(TickView& view);
    /// Throws `Error`, with a suggestion, if they never were.
    void expect_seen() const;

private:
    bool identifies(const EntityFields& entity, TickView& view) const;
    bool describes(const EntityFields& entity) const;

    Selector selector_;
    std::vector<std::pair<FieldPath, Condition>> where_;
    /// One for each of `where_`.
    std::vector<KeySpellingCheck> keys_;
    bool counting_;
    bool seen_;
    std::set<std::string> tags_;
    std::set<std::string> resources_;
};

}  // namespace lockstep::cases
