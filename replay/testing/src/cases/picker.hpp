#pragma once

#include <set>
#include <string>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>

#include "cases/key_search.hpp"
#include "cases/moment.hpp"
#include "cases/path.hpp"

namespace lockstep::cases {

/// Applies a selector, and notices one that never picks anything.
class Picker {
public:
    /// With `counting`, only a tag, a player or an id must ever be there.
    Picker(Selector selector, bool counting);

    /// Throws `Error` unless the game can have such entities. Returns the names that the selector uses.
    std::vector<std::string> check(Moment& moment) const;
    std::vector<const EntityFields*> pick(Moment& moment) const;

    /// Whether it names one entity, by tag, player or id, which was there and no longer is.
    bool is_gone(Moment& moment) const;

    /// Call on every tick. It costs nothing once the entities have been seen.
    void search(Moment& moment);
    /// Throws `Error`, with a suggestion, if they never were.
    void expect_seen() const;

private:
    bool identifies(const EntityFields& entity, Moment& moment) const;
    bool describes(const EntityFields& entity) const;

    Selector selector_;
    std::vector<std::pair<FieldPath, Condition>> where_;
    /// One for each of `where_`.
    std::vector<KeySearch> keys_;
    bool counting_;
    bool seen_;
    std::set<std::string> tags_;
    std::set<std::string> resources_;
};

}  // namespace lockstep::cases
