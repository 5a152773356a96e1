#pragma once

#include <optional>

#include <lockstep/editor/document.hpp>
#include <lockstep/sim/physics/elements.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/world/rules.hpp>

namespace lockstep::editor {

/// One entity at the origin, as the game's own rules make and show it.
struct Specimen {
    Scene scene;
    std::optional<Collider> collider;
};

/// Of a placement, what decides how it looks and collides, in the form of a resource that is derived for it.
Datum specimen_recipe(const Datum& placement);

/// Only the recipe and its bases are read, so a mistake elsewhere does not matter. With a mistake in the
/// recipe it shows its base, and with one in that, nothing. `rules` have no start functions.
Specimen make_specimen(const Rules& rules, const Document& document, const Datum& recipe);

}  // namespace lockstep::editor
