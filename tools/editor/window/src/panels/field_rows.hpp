#pragma once

#include <lockstep/editor/fields.hpp>

#include "form.hpp"
#include "named_entities.hpp"

namespace lockstep::editor {

/// Draws the fields of one owner, each by its kind, and passes on what the designer does to them.
struct FieldRows {
    PanelContext& context;
    Form& form;
    const NamedEntities& entities;
    Path owner;
    /// Runs a change as a step of undo, once for each owner's path, after copying an inherited list. If
    /// empty, the owner is changed where it is.
    std::function<void(const std::function<void(const Path&)>&, std::uint64_t gesture)> edit = {};

    void field(const FieldValue& value) const;
    /// A folding section for each of the level's tables of settings.
    void settings() const;
    /// The same for each element, by group, under a button that adds one.
    void elements() const;
    /// The same for the `FieldEditor::shared_values` of several owners.
    void elements(const std::vector<FieldValue>& values) const;

private:
    void change(const std::function<void(FieldEditor&, const Path&)>& command,
                std::uint64_t gesture = 0) const;
    void input(const FieldValue& value) const;
    std::optional<Datum> named_input(const FieldValue& value) const;
    void folder(const FieldValue& value) const;
    void section(const FieldValue& value, bool removable) const;
    void add_element_menu(const std::vector<FieldValue>& present) const;
};

}  // namespace lockstep::editor
