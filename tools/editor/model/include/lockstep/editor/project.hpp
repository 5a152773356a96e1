#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/editor/document.hpp>
#include <lockstep/replay/content_folder.hpp>

namespace lockstep::editor {

/// A `Document` and its folder. Every failure throws `Error`, and loses nothing.
class Project {
public:
    /// An empty or missing folder starts from `built_in`, which the first save writes out. Of its files it
    /// takes TOML, Lua, the kinds of `built_in`, and those that the game has `declared`.
    Project(std::filesystem::path folder, const ContentFiles& built_in, const ContentKinds& declared = {});
    Project(Project&&) noexcept;
    Project& operator=(Project&&) noexcept;
    ~Project();

    const std::filesystem::path& folder() const;
    Document& document();
    const Document& document() const;

    /// Whether closing now would discard an edit.
    bool unsaved() const;
    /// Writes the files that differ, each whole or not at all. Undo still works afterwards. It refuses to
    /// replace a file that has changed on disk, unless told to `overwrite`, which keeps that version as
    /// `NAME.bak`.
    void save(bool overwrite = false);

    /// The files that another program has changed, added or removed since they were read or saved. Cheap
    /// enough to ask every second.
    std::vector<std::string> changed_on_disk() const;
    /// Takes those files from the disk, as a step that can be undone.
    void reload();

    /// Keeps the unsaved edits in a hidden file of the folder, if they have changed. A save removes it.
    /// `drafts` are texts that are being typed, and are not in the document yet. Returns whether there is
    /// anything to keep.
    bool keep_recovery(const ContentFiles& drafts = {});
    /// Removes that file, for a close that gives those edits up.
    void drop_kept_recovery();
    /// Whether a run that did not end cleanly has left such a file. It stays until one of the next two is
    /// called.
    bool has_recovery() const;
    /// Takes on those edits, as a step that can be undone.
    void recover();
    /// Gives them up. If several runs have left one, each call of these two deals with the newest.
    void discard_recovery();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::editor
