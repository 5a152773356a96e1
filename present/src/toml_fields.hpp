#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <lockstep/present/transform.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/content/toml.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep::present {

using loading::Node;

/// Colours by name.
using Palette = std::map<std::string, Color>;

/// Reads the keys of one table. A key that is absent leaves its target as it is.
class TomlFields {
public:
    explicit TomlFields(const Node& table);

    const Node* find(const std::string& key);
    /// The items of an array, or none.
    std::span<const Node> items(const std::string& key);
    /// The entries of a table, or none.
    std::span<const Node> entries(const std::string& key);

    void read(const std::string& key, bool& value);
    void read(const std::string& key, std::string& value);
    void read(const std::string& key, Name& value);
    void read(const std::string& key, std::vector<Name>& values);
    void read(const std::string& key, float& value, float least = 0, float most = 1e4F);
    void read(const std::string& key, glm::vec3& value);
    void read(const std::string& key, Color& value, const Palette& palette = {});
    /// `at` in metres, and `turn` in degrees about x, then y, then z.
    void read_place(Transform& value);

    /// Throws for a key that nothing asked for.
    void finish() const;

private:
    const Node* table_;
    std::vector<std::string> asked_;
};

glm::vec3 toml_vector(const Node& node);
glm::quat toml_turn(const Node& node);
Color toml_color(const Node& node, const Palette& palette);
/// The position of the node's text among `choices`.
std::uint32_t toml_choice(const Node& node, const std::vector<std::string>& choices, const std::string& what);
/// The node's text, which must be the path of one of `files`.
std::string toml_file(const Node& node, const ContentFiles& files);

}  // namespace lockstep::present
