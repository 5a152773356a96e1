#pragma once

#include <string>

#include <lockstep/sim/game.hpp>

namespace lockstep::detail {

/// A state in the bytes of an earlier field list.
struct Reencoded {
    Bytes bytes;
    /// Names the fields that the earlier list has and the state cannot supply. The bytes then prove nothing.
    std::string missing;
    /// Names what had to be guessed. Equal bytes prove that the guess was right; unequal ones prove nothing.
    std::string guessed;
    /// It holds a value that the earlier list cannot, so it differs from every earlier state.
    bool unfit = false;
};

/// An earlier state, which supplies what the present one no longer has.
struct EarlierState {
    const Snapshot* state = nullptr;
    /// It is of the same tick, so that nothing taken from it is a guess.
    bool same_tick = false;
};

/// What a build with the field lists of `earlier` would have saved, had it been in the state `present`.
/// Fields are matched by name, and those that are new are left out.
Reencoded reencode(const Snapshot& present, const Schema& earlier, const FormerFields& former,
                   EarlierState supply);

}  // namespace lockstep::detail
