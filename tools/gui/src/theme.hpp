#pragma once

namespace lockstep::gui {

/// Sets the colours, spacing and font of the current Dear ImGui context.
void apply_theme();

}  // namespace lockstep::gui
