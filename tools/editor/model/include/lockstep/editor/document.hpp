#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/editor/datum.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep::editor {

/// A game's content as one tree that can be edited and undone, and written back with its comments and layout.
/// An edit or an undo costs the same whatever the size of the content; only `files` looks at all of it.
class Document {
public:
    /// A file that is not valid TOML, or gives a value that an earlier file gave, is kept as it is, adds
    /// nothing to the tree, and is among `unreadable`.
    explicit Document(ContentFiles files);
    Document(Document&&) noexcept;
    Document& operator=(Document&&) noexcept;
    ~Document();

    /// Null if there is none, or it is erased. It lasts until the next change.
    const Datum* find(const Path& path) const;

    /// In rising order, the indices at which an item of any level's list has, or once had, the string `text`
    /// anywhere in it. It narrows a search for a name to a few items.
    std::vector<std::size_t> mentions(const std::string& text) const;

    /// Runs `change` as one step of undo; if that throws, nothing has changed. Steps nest into the outermost.
    /// One whose `gesture` is not 0, and is that of the step before, joins it, as the moves of one drag do. A
    /// step that changes nothing is not kept.
    void edit(const std::string& label, const std::function<void()>& change, std::uint64_t gesture = 0);
    /// The five are allowed only within `edit`. Missing tables and arrays on the way are made. A new resource
    /// or level goes into the file of its `base`, or else of the last of its kind.
    void set(const Path& path, Datum value);
    /// What is not there is left alone.
    void erase(const Path& path);
    /// Returns the new item's index.
    std::size_t append(const Path& array, Datum value);
    /// Replaces or adds a whole file, and reads the tree afresh, so indices may change.
    void set_text(const std::string& file, std::string text);
    /// The same for all files at once; those left out are removed.
    void set_files(ContentFiles files);

    /// The label of the step that `undo` or `redo` would take; empty if there is none.
    std::string undo_label() const;
    std::string redo_label() const;
    bool undo();
    bool redo();

    /// Rises with every change, undo and redo.
    std::uint64_t revision() const;
    /// The same for two moments exactly when undo or redo leads from one to the other's content.
    std::uint64_t version() const;
    /// The paths changed since `revision`. Nothing if that is too long ago, or the tree was read afresh.
    std::optional<std::vector<Path>> changes_since(std::uint64_t revision) const;

    /// The files as they would be saved. Only the bytes of what differs from the opened text are changed.
    /// Throws `Error` rather than return text that does not read back as the tree.
    ContentFiles files() const;
    /// What lies at a place in the present `files`, as nearly as can be told; empty if nothing does.
    Path path_at(const std::string& file, std::uint32_t line, std::uint32_t column) const;
    const std::vector<Problem>& unreadable() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep::editor
