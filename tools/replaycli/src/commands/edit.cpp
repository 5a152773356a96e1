#include "commands/commands.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"

#ifdef LOCKSTEP_WITH_EDITOR
#include <lockstep/editor/window.hpp>
#endif

namespace lockstep::cli {
namespace {

Status run_edit(const Context& context) {
    const Arguments& arguments = context.arguments;
    if (arguments.has("exec")) {
        throw UsageError(
            "the editor reads a game's rules, which do not cross a pipe; link lockstep::cli into your game, "
            "and run its own edit command");
    }
    if (!arguments.has("GAME")) throw UsageError("missing GAME");
    const Game& game = built_in_game(context, arguments.text("GAME"));
    if (!game.rules) throw Error(game.info.name + " is not built on World, so it has no content to edit");
    if (arguments.text("content").empty()) throw UsageError("missing --content DIR, the folder to edit");
#ifdef LOCKSTEP_WITH_EDITOR
    const ContentFiles& content = game.info.content;
    const bool kept = editor::run_window(with_child_processes(context, game),
                                         {.folder = arguments.text("content"),
                                          .level = arguments.text("level"),
                                          .looks = load_looks(context, game.info.looks, content),
                                          .looks_files = looks_files(context, game.info.looks, content),
                                          .interrupted = context.console.environment().interrupted});
    if (kept) context.console.warn("the unsaved edits are kept; edit the folder again to recover them");
    return Status::passed;
#else
    throw Error("this build has no editor, which needs SFML and Dear ImGui");
#endif
}

}  // namespace

Command edit_command() {
    return {
        .name = "edit",
        .summary = "Edit a game's levels and entities in a window",
        .description =
            "Opens the content of GAME, which must be built on World: place entities, compose new ones, wire "
            "them together, and play the level with F5. The menus show every key.",
        .syntax = {{{"GAME", Occurs::optional}},
                   {
                       {"content", "DIR",
                        "The folder to edit. An empty or missing one starts from the built-in content."},
                       {"level", "NAME", "The level to open. Default: the game's first."},
                       looks_option(),
                       {"exec", "COMMAND", "Refused: the editor needs the game in its own process."},
                   }},
        .examples = {"GAME --content my-content", "GAME --content my-content --looks my-looks"},
        .run = run_edit,
        .live = true,
    };
}

}  // namespace lockstep::cli
