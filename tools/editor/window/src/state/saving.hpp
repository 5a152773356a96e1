#pragma once

/// What keeps edits from being lost: saving, the questions before discarding, recovery and the watch on the
/// disk.

#include "state/session.hpp"

namespace lockstep::editor {

/// Asks first if a file has changed on disk. `then` runs once all is saved.
void save_project(Session& session, const std::function<void()>& then = {});
/// Asks first if there are unsaved edits.
void close_project(Session& session);

/// Returns whether there was anything that is not saved, be it only in a text box.
bool keep_recovery(Session& session);

/// Looks after the folder while the editor runs.
class FolderWatch {
public:
    /// Offers what an earlier run has left. `session` must outlive it.
    explicit FolderWatch(Session& session);

    /// Call it on each frame.
    void advance(std::chrono::nanoseconds elapsed);

private:
    Session* session_;
    std::chrono::nanoseconds waited_{};
    /// The changed files that the designer has been told of.
    std::vector<std::string> reported_;
};

}  // namespace lockstep::editor
