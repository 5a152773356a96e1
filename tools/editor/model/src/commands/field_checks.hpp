#pragma once

#include <lockstep/editor/fields.hpp>

namespace lockstep::editor::commands {

/// Throws `Error` if the game would not load `value` in that field.
void check_field_value(const Document& document, const FieldValue& field, const Datum& value);

}  // namespace lockstep::editor::commands
