#pragma once

#include <lockstep/editor/project.hpp>
#include <lockstep/editor/vocabulary.hpp>
#include <lockstep/editor/window.hpp>
#include <lockstep/platform/scratch_folder.hpp>
#include <lockstep/present/sfml/versions.hpp>

#include "state/checks.hpp"
#include "state/live_trial.hpp"
#include "state/tools.hpp"
#include "state/viewport.hpp"

namespace lockstep::editor {

enum class Tab { level, entity, wiring, script };

/// A question that must be answered, or put off with Escape, before anything else is done.
struct Question {
    struct Button {
        const char* label;
        present::Key key;
        std::function<void()> action;
    };

    std::string title;
    std::string text;
    std::vector<Button> buttons;
    /// Set if the answer is typed. If it throws, the question stays.
    std::function<void(const std::string&)> on_answer;
    /// If there are any, typing narrows them, and the answer is one of them.
    std::vector<std::string> choices;
    std::string answer;
    /// The answer is the whole of the file that `title` names. Escape applies it.
    bool multiline = false;
    /// The line of that file to put the cursor on, once; 0 for none.
    std::uint32_t line = 0;
    /// Escape does not put it off.
    bool insistent = false;
    /// What is typed now goes into the answer.
    bool listening = false;
    /// Why the last answer was refused.
    std::string refusal;
};

/// What is painted over the level.
struct Overlays {
    bool grid = true;
    bool shapes = true;
    bool walkable = false;
    bool names = true;
    bool wires = true;
    /// In place of the palette.
    bool outliner = false;
};

/// All that the editor knows, apart from how it is drawn.
struct Session {
    Session(Game edited, WindowOptions chosen);

    Document& document() { return project.document(); }
    const Document& document() const { return project.document(); }

    /// Runs a command, and puts whatever it throws in the status line.
    void attempt(const std::function<void()>& command);
    void say(std::string words, bool bad = false);
    /// Gives the open question an answer, or presses one of its buttons.
    void answer(const std::function<void()>& action);
    /// Brings the selection, the preview and the stage up to date with the document.
    void refresh();

    void open_level(const std::string& name);
    /// Fits the selection into the view, or else the level.
    void frame();
    /// Shows the item or the resource that a path lies in.
    void go_to(const Path& path);

    void start_trial();
    void end_trial();

    Game game;
    WindowOptions options;
    Project project;
    Vocabulary vocabulary;
    std::vector<std::string> look_names;
    LevelEditor level;
    Preview preview;
    present::Stage stage;
    std::vector<ItemId> selection;
    Tools tools{level, preview, selection};
    Viewport viewport;
    /// Where the pointer is, while it is over the level.
    std::optional<Vec2> pointed;
    /// `frame` is due, once the viewport has its size.
    bool unframed = true;
    Overlays overlays;
    Tab tab = Tab::level;
    /// The resource of the Entity tab.
    std::string resource;
    platform::ScratchFolder trial_folder;
    Checks checks{game};
    std::unique_ptr<LiveTrial> trial;
    std::optional<Question> question;
    std::string status;
    bool status_is_bad = false;
    bool quit = false;

private:
    std::optional<std::uint64_t> refreshed_revision_;
    std::optional<std::uint64_t> staged_revision_;
};

}  // namespace lockstep::editor
