#pragma once

/// Reading and changing the values of resources, placed entities and settings.

#include <span>
#include <string>
#include <vector>

#include <lockstep/editor/document.hpp>
#include <lockstep/editor/vocabulary.hpp>

namespace lockstep::editor {

enum class ValueSource { initial, inherited, own };

/// A field, with the value that counts.
struct FieldValue {
    const FieldType* type = nullptr;
    /// From the owner: the element's name, then keys and indices.
    Path path;
    /// Unless it has members.
    Datum value;
    /// For one with members, the nearest of theirs.
    ValueSource source = ValueSource::initial;
    /// For `inherited`: the resource or level that gives it, or `all levels`.
    std::string from;
    std::vector<FieldValue> members;
    /// The element, settings or record that it lies in.
    const FieldType* root = nullptr;
    /// Among several owners: whether they differ in it. `value` is then the first one's.
    bool mixed = false;
};

/// An owner is the path of a resource, of a placement, of a level (for its settings), or of a table of plain
/// values, such as a wire's `with`. Each command is one step of undo, and throws `Error` with a message for
/// the designer if it cannot be done.
class FieldEditor {
public:
    /// The two must outlive it.
    FieldEditor(Document& document, const Vocabulary& vocabulary)
        : document_(&document), vocabulary_(&vocabulary) {}

    /// The elements of a resource or a placement, or the settings of a level, after inheritance.
    std::vector<FieldValue> values(const Path& owner) const;
    /// The elements that all of `owners` have. A field of theirs may be set or reset in each.
    std::vector<FieldValue> shared_values(std::span<const Path> owners) const;
    /// The record that the table at `table` gives to `type`. Its paths start at its own fields.
    FieldValue values(const Path& table, const FieldType& type) const;

    /// Keeps a short form such as `[1, 2]`, and copies an inherited array before changing an item of it.
    void set(const Path& owner, const FieldValue& field, const Datum& value, std::uint64_t gesture = 0);
    /// Removes the owner's own value, so that the inherited one counts again.
    void reset(const Path& owner, const FieldValue& field);
    bool has_element(const Path& owner, const std::string& element) const;
    void add_element(const Path& owner, const std::string& element);
    /// An inherited one is dropped with `= false`.
    void remove_element(const Path& owner, const std::string& element);

private:
    Document* document_;
    const Vocabulary* vocabulary_;
};

}  // namespace lockstep::editor
