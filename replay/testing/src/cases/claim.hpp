#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/picker.hpp"

namespace lockstep::cases {

/// How what an expectation claims stands on one tick.
struct Reading {
    /// What was found where the claim first holds, and where it first does not. Neither, if nothing was
    /// picked.
    std::optional<std::string> fit;
    std::optional<std::string> misfit;
    /// Whether any path led to a value, or any entity can have states.
    bool has_value = false;
    std::uint64_t events = 0;
};

/// The part of an expectation that says what, apart from when. Mistakes throw `Error`, with no place.
class Claim {
public:
    Claim(const Expectation& expectation, const std::vector<std::string>& game_events);

    /// Call on the first tick.
    void check(Moment& moment);
    /// Call on every tick. It looks for the names and entities that are not yet known to exist.
    void search(Moment& moment);
    /// Call on the last tick. Throws for those that were never found.
    void expect_found(Moment& moment) const;

    /// Call on the tick before the first `read`, so that an event of an entity that is gone still counts.
    void prepare(Moment& moment);
    Reading read(Moment& moment);
    /// As `Picker::is_gone`.
    bool subject_is_gone(Moment& moment) const { return picker_.is_gone(moment); }

private:
    void search_key(const FieldPath& path, KeySearch& key, Moment& moment) const;
    void check_field(Moment& moment, const FieldPath& path);
    void read_field(const std::vector<Reached>& found, const std::string& owner, Reading& reading) const;
    Reading read_state(Moment& moment) const;
    Reading read_events(Moment& moment);

    Expectation expectation_;
    Picker picker_;
    std::optional<FieldPath> path_;
    std::optional<KeySearch> key_;
    std::vector<std::string> unconfirmed_names_;
    std::set<std::string> known_events_;
    std::set<Entity> picked_before_;
};

}  // namespace lockstep::cases
