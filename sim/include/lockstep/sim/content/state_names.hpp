#pragma once

#include <map>
#include <string>
#include <vector>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/content/node.hpp>

namespace lockstep::loading {

/// The named states that content and scripts speak of. Any text may be a state, so a mistake is told by its
/// company: it is a `near_miss` of a name that the rules declare, or it is written once and is one of another
/// state.
class StateNames {
public:
    StateNames() = default;
    /// `declared` has what was given to `Rules::name`.
    explicit StateNames(const NameTable& declared);

    void add(const std::string& state, const Place& place);
    /// Adds those that the resources and levels below `node` name.
    void add_all_in(const Node& node);

    /// Throws `Error`, with the place and a suggestion, for the first mistake.
    void check() const;

private:
    struct Use {
        ErrorPlace first_place;
        bool repeated = false;
    };

    std::vector<std::string> declared_;
    /// Those that are not declared.
    std::map<std::string, Use> uses_;
};

}  // namespace lockstep::loading
