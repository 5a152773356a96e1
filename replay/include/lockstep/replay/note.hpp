#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// What a note says. Each names the members of `Note` that it sets.
enum class NoteKind : std::uint8_t {
    // The limits of a comparison.

    /// Hashes are sparse, so the difference may have begun as early as `tick`.
    may_begin_earlier,
    /// The difference is on the first tick that both recordings have.
    first_common_tick,
    /// Hashes are sparse, so a difference that healed between two may have been missed.
    may_have_healed,
    /// The recordings cover other ticks, which `detail` gives.
    partial_overlap,
    /// One side lacks the state of `tick`.
    state_missing,
    /// The states are equal again at `tick`.
    states_agree_again,
    /// The system and the draws can be named only by running both sides.
    builds_needed,
    /// The same for a regression: only the old build or stored states can say more.
    old_build_needed,
    /// The recording of `side` ends on an input with no hash.
    pending_input,

    // Field lists.

    no_fields,
    /// The hashes differ, and no listed field does.
    unlisted_state,
    field_lists_differ,
    /// `detail` is one way in which those of B differ.
    field_list_change,
    /// The builds list other fields, so those of the recording were compared.
    compared_as_recorded,
    /// Play is the same, and the stored hashes do not cover the present fields.
    hashes_outdated,
    /// A field of the recording is gone, and nothing stands in for it.
    fields_not_compared,

    // Commands.

    /// The command of `tick` names an entity that has become another. `detail` says which.
    command_retargeted,
    /// A stored command cannot be migrated.
    command_lost,

    // The builds.

    /// `detail` is a part whose revision differs.
    revision_changed,
    /// Sets `recorded_rate` and `present_rate`.
    other_tick_rate,
    /// `side` differs from the recording from `tick` on.
    leaves_recording,
    /// Two runs of `side` differ by `tick`.
    unrepeatable,
    /// The same, for one of the builds of a regression.
    some_build_unrepeatable,
    /// B has the identity of the build that recorded A.
    same_build_as_recording,
    /// Both recordings name one build.
    same_build_recorded_both,
    /// The builds that were given, `several` or one, reproduce `side` alone.
    reproduces_one,
    /// Sets `several`.
    reproduces_neither,
    /// A build could not play a recording, for the reason in `detail`.
    build_unusable,
    /// The old build leaves the recording at `tick`, or did not run for the reason in `detail`.
    old_build_differs,
    old_build_unusable,
    /// The same for the present code on the replay's own content.
    own_content_differs,
    own_content_unusable,
    /// The keyframe of the differing tick does not have the stored hash.
    keyframe_disagrees,

    // Why a debugger has not named a line.

    debugger_needed,
    /// `side` has none.
    debug_information_needed,
    /// For the reason in `detail`.
    cannot_watch,
    /// No write to the memory of the fields explains them.
    write_not_seen,
    /// The write of `side` has no frame of the game's with a line.
    written_without_lines,
    /// The write is known, and its origin is not.
    unoptimised_needed,
    origin_not_found,

    // Ways out of an error.

    /// `OpenOptions::salvage` gives the part before the damage.
    salvageable,
    /// Only a range of ticks before the damage can be copied.
    salvageable_by_range,
    open_as_bundle,
    /// It needs a game that the program does not have.
    game_needed,
    /// The `queries` check of an audit makes the call that fails.
    shrink_queries,
    /// `check_replay` can compare builds of other field lists.
    compare_by_name,
};

/// A limit of a result, or a way to learn more. It is data: the program that shows it has the words, since
/// only that knows its own commands and options.
struct Note {
    NoteKind kind = NoteKind::may_begin_earlier;
    /// 'A' or 'B', or 0 where there is only one build.
    char side = 'A';
    Tick tick = 0;
    std::string detail;
    bool several = false;
    /// In ticks per second.
    std::uint32_t recorded_rate = 0;
    std::uint32_t present_rate = 0;
};

/// An error that knows a way out.
class NotedError : public Error {
public:
    NotedError(const Error& error, Note note) : Error(error), note_(std::move(note)) {}

    const Note& note() const { return note_; }

private:
    Note note_;
};

}  // namespace lockstep
