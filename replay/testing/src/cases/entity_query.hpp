#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/replay/tick_view.hpp>

#include "cases/key_spelling.hpp"

namespace lockstep::cases {

/// Finds the entities that a selector picks, and notices a selector that never picks any.
class EntityQuery {
public:
    /// With `counting`, only a tag, a player or an id must ever be there.
    EntityQuery(Selector selector, bool counting);

    /// Throws `Error` unless the game can have such entities. Returns the names that the selector uses.
    std::vector<std::string> check(TickView& view) const;
    std::vector<EntityFields> pick(TickView& view) const;
    /// The same without their elements.
    std::vector<Entity> pick_ids(TickView& view) const;

    using Rows = std::span<const std::uint32_t>;
    /// Visits each table of the state that has any of them, with their rows.
    void for_each_picked(TickView& view, const std::function<void(const EntityTable&, Rows)>& visit) const {
        visit_tables(view, true, visit);
    }

    /// Whether it names one entity, by tag, player or id, which was there and no longer is.
    bool is_gone(TickView& view) const;

    /// Call on every tick. It costs nothing once the entities have been seen.
    void search(TickView& view);
    /// Throws `Error`, with a suggestion, if they never were.
    void expect_seen() const;

private:
    // A tag, a player and an id name an entity. The rest of a selector describes it.
    bool is_named(Entity id, TickView& view) const;
    void keep_described(const EntityTable& table) const;
    void visit_tables(TickView& view, bool described,
                      const std::function<void(const EntityTable&, Rows)>& visit) const;
    std::vector<Entity> find_ids(TickView& view, bool described) const;

    Selector selector_;
    std::vector<std::pair<FieldPath, Condition>> where_;
    /// One for each of `where_`.
    std::vector<KeySpellingCheck> keys_;
    bool counting_;
    bool seen_;
    /// Working space.
    mutable std::vector<std::uint32_t> rows_;
    std::set<std::string, std::less<>> tags_;
    std::set<std::string, std::less<>> resources_;
};

}  // namespace lockstep::cases
