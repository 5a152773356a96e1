#pragma once

/// Which of the fields that differ after a system are worth watching.

#include "watch/stage.hpp"

namespace lockstep::detail {

/// What there is of each side: A first, then B.
template <class T>
using Both = std::array<T, 2>;

struct SuspectField {
    std::string path;
    /// Where it is after the systems, unless `left_behind`. Nothing on a side that lacks the field.
    Both<std::optional<protocol::Location>> locations;
    /// Whether that place was no part of the state before them.
    Both<bool> is_new{};
    /// These are the places from which a `World` moved it once the system had returned.
    bool left_behind = false;
};

struct Suspects {
    /// After the systems.
    Both<Snapshot> states;
    /// Of every difference, from the top of the state.
    std::vector<std::string> paths;
    std::vector<SuspectField> fields;
};

Suspects find_suspects(const Both<Stage*>& stages);

/// The path of a difference from the top of `state`.
std::string full_path(const Difference& difference, const Value& state);

}  // namespace lockstep::detail
