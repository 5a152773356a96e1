#pragma once

/// Commands on whole resources and levels. Each is one step of undo, and throws `Error` with a message for
/// the designer, such as for a name that is taken.

#include <string>
#include <vector>

#include <lockstep/editor/document.hpp>

namespace lockstep::editor {

Path resource_path(const std::string& resource);
Path level_path(const std::string& level);

/// In alphabetical order.
std::vector<std::string> list_resources(const Document& document);
std::vector<std::string> list_levels(const Document& document);

/// With no base it starts with a `Pose`.
void add_resource(Document& document, const std::string& name, const std::string& base = {});
/// Empty for none. A cycle is refused.
void set_resource_base(Document& document, const std::string& resource, const std::string& base);
/// Refused while it is placed, spawned by a wire or inherited from; the message says where.
void remove_resource(Document& document, const std::string& resource);

/// A new level with the spawn points and settings of `like`, if that is given, so that it can be played.
void add_level(Document& document, const std::string& name, const std::string& like = {});
/// Refused while another inherits from it.
void remove_level(Document& document, const std::string& level);

}  // namespace lockstep::editor
