#pragma once

/// Reading content that may be invalid: what has the wrong form counts as missing.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/editor/document.hpp>
#include <lockstep/editor/level.hpp>
#include <lockstep/sim/math/quaternion.hpp>

namespace lockstep::editor::commands {

bool has_form(const Datum* datum, Datum::Form form);
/// The item of a table, or null.
const Datum* child(const Datum* table, std::string_view key);
/// The item of an array, or null.
const Datum* child(const Datum* array, std::size_t index);
/// The string under `key`, or an empty one.
std::string text_in(const Datum* table, std::string_view key);
/// The indices of the tables in an array.
std::vector<std::size_t> table_indices(const Datum* array);

Fixed number_or(const Datum* number, Fixed otherwise);
/// What `[x, y]`, `[x, y, z]` or a table makes of `point`.
Vec3 point_over(const Datum* written, Vec3 point = {});
/// What a heading, `[x, y, z, w]` or a table makes of `rotation`.
Quat rotation_over(const Datum* written, Quat rotation = {});
Datum degrees_datum(Angle angle);
/// It cannot overflow, whatever the content gives.
inline Vec2 halfway_between(Vec2 a, Vec2 b) { return a / 2 + b / 2; }

inline constexpr std::array item_kinds{ItemKind::entity, ItemKind::wall, ItemKind::spawn_point};
/// The key of a level's list of such items.
std::string list_of_kind(ItemKind kind);

/// A `resource` or a `level`, and then its bases, as far as they exist and do not repeat.
std::vector<std::string> ancestry(const Document& document, const std::string& kind, const std::string& name);
/// Where a level's list is read from.
Path list_source(const Document& document, const std::string& level, const std::string& list);
/// Gives a level its own copy of a list that it inherits.
Path copy_list(Document& document, const std::string& level, const std::string& list);

/// Throws unless there is such a `resource` or `level`.
void require_defined(const Document& document, const std::string& kind, const std::string& name);
/// Throws if `name` is empty or has control characters.
void require_usable_name(const std::string& name);

}  // namespace lockstep::editor::commands
