// What a strategy game adds: commands as text, and files of art.

#include <frontier/game.hpp>

#include <lockstep/present/stage.hpp>
#include <lockstep/replay/command_text.hpp>

#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

struct Letter {
    std::string text;
    std::map<std::int8_t, std::optional<float>> weights;
    std::array<Angle, 2> turns{};
    std::variant<bool, Name> either;
    LOCKSTEP_FIELDS(text, weights, turns, either)
};

void expect_command_reads_back(ByteView bytes, const CommandTypes& types) {
    const std::string text = detail::command_text(bytes, types);
    expect_accepted(text, [&] {
        const Bytes again = detail::encode_command(detail::parse_commands(text).at(0), types);
        LOCKSTEP_ASSERT(std::ranges::equal(again, bytes), "this does not read back: " + text);
        LOCKSTEP_ASSERT(detail::migrate_command(bytes, types, types, {}) == again,
                        "this does not migrate to itself: " + text);
    });
}

}  // namespace

Target command_target() {
    CommandTypes types = frontier::game().info.commands;
    types.push_back(commands_of<Letter>({"letter"}).at(0));
    return {{bytes_of("move{units=[#1 #2/3] goal={x=1.5 y=-2}} train{at=none, kind=worker} 0x01ff"),
             bytes_of(R"(letter{text="a\x0a" weights=[{key=-1 value=2.5}] turns=[90] either={_1="x"}})")},
            [types](ByteView input) {
                if (input.size() <= limits::command_bytes) expect_command_reads_back(input, types);
                for (const detail::Term& term : detail::parse_commands(text_of(input)))
                    expect_command_reads_back(detail::encode_command(term, types), types);
            }};
}

Target art_target() {
    const ContentFiles files = frontier::looks();
    return {{bytes_of(files.at("walker.glb")), bytes_of(files.at("pine.png"))}, [](ByteView input) {
                const std::string bytes = text_of(input);
                const std::string look = bytes.starts_with("\x89")
                                             ? "look.a.parts = [{ texture = 'a' }]"
                                             : "look.a = { model = 'a', clips.idle.animation = 'Walk' }";
                present::Stage stage(
                    std::make_shared<present::Looks>(present::read_looks({{"a", bytes}, {"a.toml", look}})));
                Scene scene;
                scene.add_entity({0, 1}, "a", {});
                stage.jump(scene);
                stage.pick({}, {0.5F, 0.5F});
            }};
}

}  // namespace lockstep::parsers
