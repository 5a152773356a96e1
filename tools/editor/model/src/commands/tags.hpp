#pragma once

/// The names of placed entities, and what refers to them.

#include <map>
#include <string>

#include <lockstep/editor/document.hpp>
#include <lockstep/editor/vocabulary.hpp>

namespace lockstep::editor::commands {

/// Old names and their new ones, which are empty for those that go.
using Renames = std::map<std::string, std::string>;

bool is_placed(const Document& document, const std::string& level, const std::string& name);
/// A name such as `door_12` that the level lacks, numbered `number` or higher. A number that ends `stem` is
/// dropped.
std::string free_name(const Document& document, const std::string& level, std::string stem,
                      std::size_t number);

/// Whether a wire names it, here or in a level that inherits these placements.
bool is_wired(const Document& document, const std::string& level, const std::string& name);
/// Changes the `TagRef` fields among the elements or settings of one table.
void rename_in_fields(Document& document, const Vocabulary& vocabulary, const Path& owner,
                      const Renames& renames);
/// Changes the names in a list of wires, which need be in no level.
void rename_in_wires(Document& document, const Vocabulary* vocabulary, const Path& wires,
                     const Renames& renames);
/// Changes or erases wires, and with a vocabulary `TagRef` fields, in every level that has these placements,
/// which must be the level's own.
void follow_renames(Document& document, const Vocabulary* vocabulary, const std::string& level,
                    Renames renames);

}  // namespace lockstep::editor::commands
