// Field paths, which people write in cases and in `former_fields`, and the conditions of a query.

#include <array>

#include <lockstep/replay/query.hpp>
#include <lockstep/replay/query/condition_watch.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/sim/fields/path.hpp>

#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

void follow_path(const FieldPath& path, const Snapshot& snapshot) {
    const Value state = snapshot.fields();
    path.members_in(snapshot.schema);
    accepts([&] { path.type_in(snapshot.schema, snapshot.schema.root()); });
    for (const PathMatch& match : path.follow(state)) {
        const std::string printed = detail::printable_path(match.path);
        expect_accepted(printed, [&] { FieldPath(printed).follow(state); });
    }
}

}  // namespace

Target path_target() {
    return {{bytes_of("state.pages[0].title"), bytes_of("entities[*].Tool.turn"), bytes_of("entities.Tool"),
             bytes_of("globals.script.timers[].function"), bytes_of(R"(random.draws."a.\"b\u00e9")"),
             bytes_of(R"([{x: [1, 2], y: "]\n\xff"}])")},
            [states = std::array{ledger().start({})->snapshot(), workshop().start({})->snapshot()}](
                ByteView input) {
                const FieldPath path(text_of(input));
                for (const Snapshot& state : states) follow_path(path, state);
            }};
}

// The first line is a path, and the rest is a condition whose pickers go with that path.
Target query_target() {
    const Game game = workshop();
    const ReplayHeader header = make_header(game.info, {});
    const auto simulation = game.start(header.setup);
    Recorder recorder(scratch_path("asked.replay"), header, *simulation);
    while (recorder.tick() < 4) recorder.step(*simulation, {header.setup.players, header.controls});
    recorder.close();
    return {
        {bytes_of("entities[*].Tool\nfield = \"tick\", min = 1, max = 2"),
         bytes_of(
             "Tool.turn\nwith = 'Tool', where = { Tool.turn = { min = 0, max = 90 } }, count = { min = 0 }")},
        [game, replay = Replay(scratch_path("asked.replay"))](ByteView input) {
            const std::string text(text_of(input));
            const std::size_t end = std::min(text.find('\n'), text.size());
            const Expectation condition =
                query::parse_condition(text.substr(std::min(end + 1, text.size())), "the condition");
            const auto read = [](const query::Finding& found) { FieldPath(found.name).after(0); };
            query::ask(replay, game,
                       {.fields = {{text.substr(0, end), condition.entities}},
                        .all_events = true,
                        .event_entities = condition.entities,
                        .conditions = {condition}},
                       {.field = read});
        }};
}

}  // namespace lockstep::parsers
