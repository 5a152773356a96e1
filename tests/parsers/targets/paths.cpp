// Field paths, which people write in cases and in `former_fields`.

#include <array>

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

}  // namespace lockstep::parsers
