#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/query.hpp>

#include "cases/entity_query.hpp"
#include "cases/path_type_check.hpp"

namespace lockstep::query {

/// Follows one path from tick to tick, and reports the values that are new.
class FieldWatch {
public:
    using Report = std::function<void(const Finding&)>;

    /// Throws `Error` unless the game can have such a field.
    FieldWatch(FieldQuestion question, cases::TickView& first);

    bool about_entities() const { return entities_.has_value(); }

    /// Call on every tick. It looks for the entities, names and keys that are not yet known to exist.
    void search(cases::TickView& view);
    /// Throws `Error` for one that never was.
    void expect_found(cases::TickView& view) const;

    /// Reports what differs from the last call.
    void read(cases::TickView& view, const Report& report);
    /// The same for a tick that is the only one read, where a field that is not there is a finding too.
    void read_once(cases::TickView& view, const Report& report);

private:
    struct Seen {
        std::string path;
        std::string bytes;
    };

    /// What the last call found at one `Entity::index`.
    struct Slot {
        Entity id;
        /// The call that last picked it.
        std::uint32_t round = 0;
        /// The stretch of its element that holds all that the path leads to.
        std::string bytes;
    };

    struct Details {
        std::string kind;
        std::vector<Seen> seen;
    };

    Selector start_in_entities(Selector selector, cases::TickView& view);
    bool check_type(cases::TickView& view);
    void read_table(const EntityTable& table, cases::EntityQuery::Rows rows, Tick tick, const Report& report);
    ByteView watched_bytes(const Value& cell);
    void report_gone(std::uint32_t index, Tick tick, const Report& report);
    void report_changes(const std::vector<PathMatch>& matches, std::vector<Seen>& seen, Finding finding,
                        const Report& report) const;

    std::string asked_path_;
    FieldPath path_;
    cases::PathTypeCheck type_;
    Condition value_;
    std::optional<cases::EntityQuery> entities_;
    cases::KeySpellingCheck key_;
    std::vector<std::string> unconfirmed_names_;
    std::vector<Seen> seen_;

    /// Where `Slot::bytes` lie in an element, once that is known.
    std::optional<std::pair<std::size_t, std::size_t>> stretch_;
    std::vector<Slot> slots_;
    std::vector<Details> details_;
    std::uint32_t round_ = 0;
    /// The slots that hold an entity, and those of them that this call has not picked yet.
    std::size_t filled_ = 0;
    std::size_t unpicked_ = 0;
};

}  // namespace lockstep::query
