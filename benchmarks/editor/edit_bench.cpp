#include <array>
#include <string>

#include <lockstep/editor/level.hpp>

#include "support/compare.hpp"

namespace lockstep::editor {
namespace {

enum class LevelCommand { place, move, erase, erase_named, duplicate_named };

Document level_of_crates(std::size_t count, bool named) {
    std::string text = "[resource.crate]\nPose = {}\n\n[level.yard]\nplace = [\n";
    for (std::size_t index = 0; index < count; ++index) {
        text += R"(    { resource = "crate", )";
        if (named) text += R"(name = "crate_)" + std::to_string(index) + R"(", )";
        text += "at = [" + std::to_string(index % 100) + ", " + std::to_string(index / 100) + "] },\n";
    }
    return Document(ContentFiles{{"yard.toml", text + "]\n"}});
}

/// A hundred commands on entities all over the level, each undone. False if one changed nothing.
bool edit_and_undo(Document& document, std::size_t count, LevelCommand command) {
    LevelEditor level(document, "yard");
    for (std::size_t turn = 0; turn < 100; ++turn) {
        const std::array ids{ItemId{ItemKind::entity, turn * count / 100}};
        if (command == LevelCommand::place) level.place("crate", {1_fx, 2_fx});
        if (command == LevelCommand::move) level.move(ids, {1_fx, 2_fx});
        if (command == LevelCommand::erase || command == LevelCommand::erase_named) level.erase(ids);
        if (command == LevelCommand::duplicate_named) level.duplicate(ids, {1_fx, 2_fx});
        if (!document.undo()) return false;
    }
    return true;
}

/// Ours is a level of 10,000 placed entities, and the peer one of 100.
void edit_in_large_level(benchmark::State& state, LevelCommand command) {
    Document large = level_of_crates(10'000, command != LevelCommand::erase);
    Document small = level_of_crates(100, command != LevelCommand::erase);
    bool changed = true;
    bench::compare(
        state, [&] { changed = edit_and_undo(large, 10'000, command) && changed; },
        [&] { changed = edit_and_undo(small, 100, command) && changed; });
    if (!changed) return state.SkipWithError("a command changed nothing");
    bench::at_most(state, "ratio", 2);
}

BENCHMARK_CAPTURE(edit_in_large_level, place, LevelCommand::place)->Iterations(200);
BENCHMARK_CAPTURE(edit_in_large_level, move, LevelCommand::move)->Iterations(200);
BENCHMARK_CAPTURE(edit_in_large_level, erase, LevelCommand::erase)->Iterations(200);
BENCHMARK_CAPTURE(edit_in_large_level, erase_named, LevelCommand::erase_named)->Iterations(200);
BENCHMARK_CAPTURE(edit_in_large_level, duplicate_named, LevelCommand::duplicate_named)->Iterations(200);

}  // namespace
}  // namespace lockstep::editor
