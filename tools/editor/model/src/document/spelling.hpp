#pragma once

/// How new things are written as TOML. Lines end in `\n`, and the last has no break.

#include <string>
#include <vector>

#include <lockstep/editor/datum.hpp>

namespace lockstep::editor {

using Keys = std::vector<std::string>;

/// Such as `resource."old door"`.
std::string spell_keys(const Keys& keys);
/// `key = value` on one line. A table of one item becomes a dotted key.
std::string spell_entry(const Datum& item);
/// As `spell_entry`, but an array of tables has a line for each.
std::string spell_line(const Datum& item);
/// As `to_text`, but an array of tables has a line for each.
std::string spell_rows(const Datum& value);
/// The header `[keys]`, or `[[keys]]` for the item of an array, and the table's lines.
std::string spell_section(const Keys& keys, const Datum& table, bool in_array = false);

/// Whether it is an array of tables, with at least one.
bool holds_tables(const Datum& value);
/// Whether `keys` leads to the table of all resources or of all levels.
bool holds_definitions(const Keys& keys);

}  // namespace lockstep::editor
