// What the windows read: looks, key bindings, and content that is to be edited in place.

#include <outpost/game.hpp>

#include <lockstep/editor/document.hpp>
#include <lockstep/present/input/bindings.hpp>
#include <lockstep/present/stage.hpp>

#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

constexpr const char* ledger_bindings = R"([[player]]
amount = { less = "j", more = ["l", "pad1.dpad_up"] }
dial = { toward = ["mouse", "pad1.dpad"] }
next = []
)";

void show_ledger(const present::Looks& looks) {
    static const std::unique_ptr<Simulation> match = ledger().start({});
    present::Stage stage(std::make_shared<present::Looks>(looks));
    present::Picture picture;
    Scene scene;
    match->scene(scene);
    for (const Tick tick : {1, 2}) {
        scene.tick = scene.events.front().tick = tick;
        stage.play(scene);
        stage.set_blend(1);
        stage.draw({}, picture);
    }
}

void find_paths(const editor::Datum& datum, const editor::Path& path, std::vector<editor::Path>& paths) {
    paths.push_back(path);
    for (std::size_t index = 0; index < datum.items.size(); ++index) {
        editor::Path deeper = path;
        deeper.push_back(datum.form == editor::Datum::Form::table ? editor::Step(datum.items[index].key)
                                                                  : index);
        find_paths(datum.items[index], deeper, paths);
    }
}

/// Two bytes choose a value to replace and one to erase, and the rest is the file.
void edit_file(ByteView input) {
    if (input.size() < 2) throw Error("it is too short");
    const ContentFiles files{{"input.toml", text_of(input.subspan(2))}};
    editor::Document document(files);
    document.path_at("input.toml", 3, 1);
    std::vector<editor::Path> paths;
    if (const editor::Datum* root = document.find({})) find_paths(*root, {}, paths);
    if (paths.size() < 2) throw Error("there is nothing to edit");
    const auto path = [&](std::uint8_t choice) { return paths[1 + choice % (paths.size() - 1)]; };
    accepts([&] {
        document.edit("edit", [&] {
            document.set(path(input[0]), editor::Datum::point({1, 2}));
            if (document.find(path(input[1])) != nullptr) document.erase(path(input[1]));
        });
        document.files();
    });
    document.undo();
    LOCKSTEP_ASSERT(document.files() == files, "an undo does not bring the text back");
}

}  // namespace

Target looks_target() {
    Target target{.run = [controls = ledger().info.controls](ByteView input) {
        const std::string text = text_of(input);
        const bool binds = accepts([&] {
            present::read_bindings(text, "input.toml", controls, present::default_bindings(controls, 2, 1));
        });
        if (!binds) show_ledger(present::read_looks({{"input.toml", text}}));
    }};
    target.seeds = {bytes_of(ledger_bindings), bytes_of(R"(ground = "#75835a"
[look.crate]
shadow = 1
tints.hit = "#ffffff70"
state_effects.hit = "shot"
bones = [{ name = "nib", at = [0, 0, 1] }, { name = "tip", parent = "nib" }]
parts = [{ bone = "tip", shape = "sphere", size = [1, 1, 1], turn = [0, 5, 0], glow = true, only_in = ["hit"] }]
clips.hit = { seconds = 0.5, loop = true, nib.turn = [[0, 30, 0], [0, -30, 0]] }
[look.box]
base = "crate"
colors.paint = "#d8463a"
[effect.shot]
bone = "tip"
scale = "to_x"
particles = [{ count = 12, seconds = 0.3, speed = 5, push = [1, 0, 0], color = "#ffd27a" }]
beam = { size = 0.1, seconds = 0.2 }
sound = "pop"
[sound.pop]
layers = [{ wave = "noise", hz = 4000, end_hz = 400, seconds = 0.01 }]
)")};
    return target;
}

Target editor_target() {
    Target target{.run = edit_file};
    for (const ContentFiles& content : {workshop().info.content, outpost::content()}) {
        for (const auto& [name, text] : content) {
            if (name.ends_with(".toml")) target.seeds.push_back(bytes_of("ab" + text));
        }
    }
    return target;
}

}  // namespace lockstep::parsers
