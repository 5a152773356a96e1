#include "state/saving.hpp"

namespace lockstep::editor {
namespace {

void write_project(Session& session, bool overwrite, const std::function<void()>& then) {
    session.project.save(overwrite);
    session.say("Saved to " + session.project.folder().string());
    if (then) then();
}

void ask_about_disk(Session& session, const std::vector<std::string>& files,
                    const std::function<void()>& then) {
    std::string text = "Another program has changed:\n";
    for (const std::string& file : files) text += "    " + file + "\n";
    text += "Reload takes these from the disk, and can be undone. Overwrite saves yours over them.";
    const auto reload = [&session] {
        session.project.reload();
        session.selection.clear();
        session.say("Reloaded");
    };
    session.question = Question{.title = "Changed on disk",
                                .text = text,
                                .buttons = {{"Reload (R)", present::Key::R, reload},
                                            {"Overwrite (O)", present::Key::O,
                                             [&session, then] { write_project(session, true, then); }}}};
}

}  // namespace

void save_project(Session& session, const std::function<void()>& then) {
    const std::vector<std::string> changed = session.project.changed_on_disk();
    if (changed.empty()) {
        write_project(session, false, then);
    } else {
        ask_about_disk(session, changed, then);
    }
}

void close_project(Session& session) {
    // An offer of recovery that has no answer yet is made again by the next run.
    if (session.question && session.question->insistent) {
        session.quit = true;
        return;
    }
    const auto leave = [&session] {
        session.project.drop_kept_recovery();
        session.quit = true;
    };
    if (session.question && session.question->multiline) {
        session.question->refusal = "Apply or cancel this text before closing.";
    } else if (!session.project.unsaved()) {
        leave();
    } else {
        session.question = Question{
            .title = "Unsaved edits",
            .text = "Save them before closing?",
            .buttons = {{"Save (S)", present::Key::S, [&session, leave] { save_project(session, leave); }},
                        {"Discard (D)", present::Key::D, leave}}};
    }
}

bool keep_recovery(Session& session) {
    const std::optional<Question>& asked = session.question;
    return session.project.keep_recovery(
        asked && asked->multiline ? ContentFiles{{asked->title, asked->answer}} : ContentFiles());
}

FolderWatch::FolderWatch(Session& session) : session_(&session) {
    if (!session.project.has_recovery()) return;
    session.question = Question{
        .title = "Recover edits",
        .text = "The editor last ended with edits that were not saved. Recovering them can be undone.",
        .buttons = {{"Recover (R)", present::Key::R, [&session] { session.project.recover(); }},
                    {"Discard (D)", present::Key::D, [&session] { session.project.discard_recovery(); }}},
        .insistent = true};
}

void FolderWatch::advance(std::chrono::nanoseconds elapsed) {
    Session& session = *session_;
    waited_ += elapsed;
    if (waited_ < std::chrono::seconds(2) || session.tools.drag() != Tools::Drag::none) return;
    waited_ = {};
    if (session.question && session.question->insistent) return;
    session.attempt([&] { keep_recovery(session); });
    if (session.question || session.trial) return;
    std::vector<std::string> changed = session.project.changed_on_disk();
    if (!changed.empty() && changed != reported_) ask_about_disk(session, changed, {});
    reported_ = std::move(changed);
}

}  // namespace lockstep::editor
