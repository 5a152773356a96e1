#pragma once

#include <lockstep/present/looks.hpp>

#include "art/library.hpp"
#include "toml_fields.hpp"

namespace lockstep::present {

/// The tables of one section, such as every `[look.NAME]`, from all files.
using Section = std::map<std::string, const Node*>;

std::vector<std::string> names_in(const Section& section);
/// The table, after those that it inherits from by `base`, the most distant first.
std::vector<const Node*> lineage(const Section& section, const std::string& name);

Look read_look(const Section& looks, const std::string& name, const Section& effects, ArtLibrary& art);
Effect read_effect(const Section& effects, const std::string& name, const Section& sounds);
Sound read_sound(const Node& table, const ContentFiles& files);

}  // namespace lockstep::present
