#pragma once

#include <lockstep/editor/wires.hpp>

#include "field_rows.hpp"

namespace lockstep::editor {

/// What designers call each `WireVerb`, in its order.
const std::vector<std::string>& verb_titles();

/// The likeliest thing to do to `target` with `verb`, for a new wire to start from.
WireEffect likely_effect(const PanelContext& context, const NamedEntities& entities,
                         const std::string& target, WireVerb verb);

/// The rows that change one wire, or delete it.
void draw_wire_form(PanelContext& context, Form& form, const NamedEntities& entities, std::size_t index);

}  // namespace lockstep::editor
