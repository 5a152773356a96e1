#include "report/notes.hpp"

#include <array>
#include <string_view>

#include <fmt/format.h>

namespace lockstep::cli {
namespace {

struct NoteWords {
    NoteKind kind;
    /// A format, with the names that `note_text` gives.
    std::string_view text;
};

constexpr auto note_words = std::to_array<NoteWords>({
    {NoteKind::may_begin_earlier, "Hashes are sparse, so it may have begun as early as tick {tick}."},
    {NoteKind::first_common_tick, "This is the first tick that both have, so it may have begun earlier."},
    {NoteKind::may_have_healed,
     "The hashes are sparse, so a difference that healed between two of them may have been missed. Record "
     "with --states, or run 'bisect FILE --against' the other build."},
    {NoteKind::partial_overlap, "{detail}. Only the ticks of both were compared."},
    {NoteKind::state_missing,
     "The state of tick {tick} is not at hand for both sides. To name the first field, record with "
     "--states."},
    {NoteKind::states_agree_again, "The states agree again by tick {tick}."},
    {NoteKind::builds_needed,
     "To name the system and the draws, give the build of each side, with --exec and --against."},
    {NoteKind::old_build_needed,
     "To name the first system and field, give the build that recorded it with --against. A replay that is "
     "recorded with --states names the field by itself."},
    {NoteKind::pending_input,
     "{side} stops on an input with no hash after it, as a crash does; 'verify' runs that input."},

    {NoteKind::no_fields, "The game lists no fields. Give its state a field list to see which one differs."},
    {NoteKind::unlisted_state,
     "Every listed field is equal, so the hash covers something else, such as the order of entities or a "
     "member that is not in a field list."},
    {NoteKind::field_lists_differ, "The field lists differ, which alone can change every hash."},
    {NoteKind::field_list_change, "The field lists differ, which alone changes hashes: in B, {detail}."},
    {NoteKind::compared_as_recorded,
     "The builds have other field lists, so they were compared by the fields of the recording."},
    {NoteKind::hashes_outdated,
     "All that was recorded agrees. --update stores hashes that cover the present fields."},
    {NoteKind::fields_not_compared,
     "Declare a field that is renamed or removed in GameInfo::former_fields. What the hashes cannot settle "
     "then needs the build that recorded it, with --against, or a replay made with --states. --update "
     "accepts the present play unchecked."},

    {NoteKind::command_retargeted,
     "Stored orders now point at other entities: on tick {tick}, {detail}. An entity that is added before "
     "others changes their ids. Add it last, or name entities by @tag in a case. --update refuses such a "
     "replay, and 'record --from' plays its orders as they are."},
    {NoteKind::command_lost,
     "If it was renamed or removed, declare that in GameInfo::former_fields. Otherwise trim the replay "
     "before that tick, or record it again."},

    {NoteKind::revision_changed, "A likely cause: {detail}."},
    {NoteKind::other_tick_rate,
     "The recording has a tick rate of {recorded_rate} Hz, and the builds of {present_rate} Hz."},
    {NoteKind::leaves_recording, "{side} differs from the recording from tick {tick}."},
    {NoteKind::unrepeatable,
     "{side} disagrees with itself: two of its runs differ by tick {tick}. 'audit' looks for the cause."},
    {NoteKind::some_build_unrepeatable, "Two runs of one build disagree. 'audit' looks for the cause."},
    {NoteKind::same_build_as_recording,
     "B is the build that made the recording, as far as its identity tells. So it disagrees with itself, and "
     "'audit' looks for the cause."},
    {NoteKind::same_build_recorded_both,
     "Both were made by one build, as far as its identity tells. So it disagrees with itself, and 'audit' "
     "looks for the cause."},
    {NoteKind::reproduces_one, "{builds_reproduce} {side}, but not {other_side}."},
    {NoteKind::reproduces_neither, "{builds_reproduce} neither recording."},
    {NoteKind::build_unusable, "A build was of no use: {detail}."},
    {NoteKind::old_build_differs, "The build of --against differs from the recording too, from tick {tick}."},
    {NoteKind::old_build_unusable, "The build of --against did not run: {detail}."},
    {NoteKind::own_content_differs,
     "On the replay's own content, the present code differs from the recording too, from tick {tick}."},
    {NoteKind::own_content_unusable, "On the replay's own content, the present code did not run: {detail}."},
    {NoteKind::keyframe_disagrees, "The keyframe of that tick, once loaded, does not have the stored hash."},

    {NoteKind::debugger_needed, "To name the line that writes it, install gdb."},
    {NoteKind::debug_information_needed,
     "{side} has no debug information. To name the line that writes it, compile with -g."},
    {NoteKind::cannot_watch,
     "The line that writes it is not known, since a debugger could not watch the game: {detail}."},
    {NoteKind::write_not_seen,
     "No write in that step explains it. That is so for memory that is never written, an item that has only "
     "changed its position, a text, and a field that is saved through a copy."},
    {NoteKind::written_without_lines,
     "No line is named, since the field is written in code without debug information (-g), or in Lockstep's "
     "own, as when one side removes an entity."},
    {NoteKind::unoptimised_needed, "To name the line where the builds first part, build both with -O0 -g."},
    {NoteKind::origin_not_found,
     "Stepping through both builds did not find where they first part: {detail}."},

    {NoteKind::salvageable, "`replaycli trim` salvages the part before the damage"},
    {NoteKind::salvageable_by_range, "`replaycli trim --to` salvages the ticks before it"},
    {NoteKind::open_as_bundle, "`replaycli bisect` and `view` open it"},
    {NoteKind::game_needed, "give that game's program with --exec"},
    {NoteKind::shrink_queries, "`--check queries` makes it on every tick"},
    {NoteKind::compare_by_name,
     "`test --against` compares them by name, and a case that expects the old value can be shrunk"},
});

constexpr bool words_every_note_in_order() {
    for (std::size_t row = 0; row < note_words.size(); ++row) {
        if (static_cast<std::size_t>(note_words.at(row).kind) != row) return false;
    }
    return note_words.back().kind == NoteKind::compare_by_name;
}
static_assert(words_every_note_in_order());

}  // namespace

std::string note_text(const Note& note) {
    const char other_side = note.side == 'A' ? 'B' : 'A';
    const char* builds_reproduce =
        note.several ? "The builds at hand reproduce" : "The build at hand reproduces";
    return fmt::format(fmt::runtime(note_words.at(static_cast<std::size_t>(note.kind)).text),
                       fmt::arg("side", note.side != 0 ? std::string(1, note.side) : "This build"),
                       fmt::arg("other_side", other_side), fmt::arg("tick", note.tick),
                       fmt::arg("detail", note.detail), fmt::arg("builds_reproduce", builds_reproduce),
                       fmt::arg("recorded_rate", note.recorded_rate),
                       fmt::arg("present_rate", note.present_rate));
}

std::vector<std::string> note_lines(const std::vector<Note>& notes) {
    std::vector<std::string> lines;
    lines.reserve(notes.size());
    for (const Note& note : notes) lines.push_back(note_text(note));
    return lines;
}

std::string with_remedy(const std::string& message, const Note& remedy) {
    // Some notes are whole sentences.
    const std::string note = note_text(remedy);
    return message + (note.ends_with('.') ? ". " : "; ") + note;
}

std::string error_text(const std::exception& error) {
    const auto* noted = dynamic_cast<const NotedError*>(&error);
    return noted != nullptr ? with_remedy(error.what(), noted->note()) : error.what();
}

}  // namespace lockstep::cli
